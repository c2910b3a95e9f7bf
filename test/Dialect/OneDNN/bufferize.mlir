// RUN: pd-opt %s --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" \
// RUN:   --canonicalize --cse | FileCheck %s

// CHECK-LABEL: @in_place
// CHECK-SAME: (%[[X:.*]]: memref<?x?x?x8xf32>, %[[W:.*]]: memref<8x8x1x1xf32>, %[[OUT:.*]]: memref<?x?x?x8xf32>,
// CHECK-NEXT: onednn.convolution ins(%[[X]], %[[W]] :
// CHECK-SAME: with(%[[X]] : memref<?x?x?x8xf32>) outs(%[[OUT]] : memref<?x?x?x8xf32>) {constant_weights}
// CHECK-NEXT: return %[[OUT]]
func.func @in_place(%x: tensor<?x?x?x8xf32>, %w: tensor<8x8x1x1xf32>, %out: tensor<?x?x?x8xf32>,
                    %p: index) -> tensor<?x?x?x8xf32> {
  %y = onednn.convolution ins(%x, %w : tensor<?x?x?x8xf32>, tensor<8x8x1x1xf32>)
      padding [%p, %p, %p, %p] strides [1, 1] dilations [1, 1] groups 1
      post_ops [#onednn.binary<add>] with(%x : tensor<?x?x?x8xf32>)
      outs(%out : tensor<?x?x?x8xf32>) {constant_weights}
  return %y : tensor<?x?x?x8xf32>
}

// A destination that is also an input is replaced, but not copied.
// CHECK-LABEL: @destination_is_an_input
// CHECK: %[[NEW:.*]] = memref.alloc
// CHECK-NEXT: onednn.pooling avg_exclude_padding {{.*}} outs(%[[NEW]] :
// CHECK-NEXT: return %[[NEW]]
func.func @destination_is_an_input(%x: tensor<1x4x4x8xf32>, %k: index) -> tensor<1x4x4x8xf32> {
  %y = onednn.pooling avg_exclude_padding ins(%x : tensor<1x4x4x8xf32>)
      window [%k, %k] strides [%k, %k] padding [%k, %k, %k, %k] outs(%x : tensor<1x4x4x8xf32>)
  return %y : tensor<1x4x4x8xf32>
}

// Slices go through dense copies, and a copy of the weights is not constant.
// CHECK-LABEL: @strided
// CHECK-DAG: %[[W:.*]] = memref.subview %arg1
// CHECK-DAG: %[[OUT:.*]] = memref.subview %arg2
// CHECK: %[[DENSE_W:.*]] = memref.alloc() {{.*}}: memref<4x3xf32>
// CHECK: memref.copy %[[W]], %[[DENSE_W]]
// CHECK: %[[DENSE_OUT:.*]] = memref.alloc(%{{.*}}) {{.*}}: memref<?x3xf32>
// CHECK-NEXT: onednn.matmul ins(%arg0, %[[DENSE_W]] : {{.*}}) outs(%[[DENSE_OUT]] : memref<?x3xf32>){{$}}
// CHECK-NEXT: memref.copy %[[DENSE_OUT]], %[[OUT]]
func.func @strided(%x: tensor<?x4xf32>, %w: tensor<4x6xf32>, %out: tensor<?x6xf32>, %rows: index)
    -> tensor<?x6xf32> {
  %half = tensor.extract_slice %w[0, 3] [4, 3] [1, 1] : tensor<4x6xf32> to tensor<4x3xf32>
  %part = tensor.extract_slice %out[0, 3] [%rows, 3] [1, 1] : tensor<?x6xf32> to tensor<?x3xf32>
  %y = onednn.matmul ins(%x, %half : tensor<?x4xf32>, tensor<4x3xf32>)
      outs(%part : tensor<?x3xf32>) {constant_weights}
  %all = tensor.insert_slice %y into %out[0, 3] [%rows, 3] [1, 1] : tensor<?x3xf32> into tensor<?x6xf32>
  return %all : tensor<?x6xf32>
}
