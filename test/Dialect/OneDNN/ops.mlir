// RUN: pd-opt %s | pd-opt | FileCheck %s
// RUN: pd-opt %s --emit-bytecode | pd-opt | FileCheck %s

// CHECK-LABEL: @convolution
// CHECK: onednn.convolution ins(%{{.*}}, %{{[^ ]*}} : tensor<?x?x?x3xf32>, tensor<16x3x3x3xf32>)
// CHECK-SAME: bias(%{{[^ ]*}} : tensor<16xf32>)
// CHECK-SAME: padding [%[[P:.*]], %[[P]], %[[P]], %[[P]]] strides [2, 2] dilations [1, 1] groups 1
// CHECK-SAME: post_ops [#onednn.eltwise<relu>, #onednn.binary<add>] with(%{{[^ ]*}} : tensor<?x?x?x16xf32>)
// CHECK-SAME: outs(%{{[^ ]*}} : tensor<?x?x?x16xf32>) {constant_weights, label = "stem"}
func.func @convolution(%x: tensor<?x?x?x3xf32>, %w: tensor<16x3x3x3xf32>, %b: tensor<16xf32>,
                       %r: tensor<?x?x?x16xf32>, %out: tensor<?x?x?x16xf32>, %p: index)
    -> tensor<?x?x?x16xf32> {
  %y = onednn.convolution ins(%x, %w : tensor<?x?x?x3xf32>, tensor<16x3x3x3xf32>)
      bias(%b : tensor<16xf32>)
      padding [%p, %p, %p, %p] strides [2, 2] dilations [1, 1] groups 1
      post_ops [#onednn.eltwise<relu>, #onednn.binary<add>] with(%r : tensor<?x?x?x16xf32>)
      outs(%out : tensor<?x?x?x16xf32>) {constant_weights, label = "stem"}
  return %y : tensor<?x?x?x16xf32>
}

// CHECK-LABEL: @deconvolution
// CHECK: onednn.deconvolution {{.*}} groups 2 outs(%{{[^ ]*}} : memref<1x16x16x6xf32>){{$}}
func.func @deconvolution(%x: memref<1x8x8x16xf32>, %w: memref<16x3x2x2xf32>,
                         %out: memref<1x16x16x6xf32>, %p: index) {
  onednn.deconvolution ins(%x, %w : memref<1x8x8x16xf32>, memref<16x3x2x2xf32>)
      padding [%p, %p, %p, %p] strides [2, 2] dilations [1, 1] groups 2
      outs(%out : memref<1x16x16x6xf32>)
  return
}

// CHECK-LABEL: @matmul
// CHECK: post_ops [#onednn.eltwise<linear, 0xFF800000, 6.000000e+00>, #onednn.eltwise<hardswish, 0.166666672, 5.000000e-01>]
// CHECK-SAME: {transpose_lhs, transpose_rhs}
func.func @matmul(%a: memref<1x3x4x5xf32>, %b: memref<2x1x6x4xf32>, %out: memref<2x3x5x6xf32>) {
  onednn.matmul ins(%a, %b : memref<1x3x4x5xf32>, memref<2x1x6x4xf32>)
      post_ops [#onednn.eltwise<linear, 0xFF800000, 6.0>, #onednn.eltwise<hardswish, 0.16666667, 0.5>]
      outs(%out : memref<2x3x5x6xf32>) {transpose_lhs, transpose_rhs}
  return
}

// CHECK-LABEL: @pooling
// CHECK: onednn.pooling avg_exclude_padding ins(%{{[^ ]*}} : memref<?x?x?x8xf32>)
// CHECK-SAME: window [%[[K:.*]], %[[K]]] strides [%[[K]], %[[K]]] padding [
func.func @pooling(%x: memref<?x?x?x8xf32>, %out: memref<?x1x1x8xf32>, %k: index, %p: index) {
  onednn.pooling avg_exclude_padding ins(%x : memref<?x?x?x8xf32>)
      window [%k, %k] strides [%k, %k] padding [%p, %p, %p, %p]
      outs(%out : memref<?x1x1x8xf32>)
  return
}
