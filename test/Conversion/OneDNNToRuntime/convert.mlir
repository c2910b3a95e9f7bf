// RUN: pd-opt %s --convert-onednn-to-runtime --split-input-file --verify-diagnostics | FileCheck %s

// The signature, the strides, dilations and groups, the epilogue, then each
// post-op. The large number holds the bits of 0.0 and 6.0.
// CHECK-LABEL: @convolution
// CHECK-NEXT: rt.invoke "pdrtConvolution" [4, 5, 1, 2, 3, 4, 5, 8, 1, 2, 6, 4665729213955833856, 8, 0]
// CHECK-SAME: (%arg5, %arg6, %arg7, %arg8, %arg0, %arg1, %arg2, %arg3, %arg4 :
// CHECK-SAME: label "stem"
func.func @convolution(%x: memref<?x?x?x8xf32>, %w: memref<8x1x3x3xf32>, %b: memref<8xf32>,
                       %r: memref<1x1x1x8xf32>, %out: memref<?x?x?x8xf32>,
                       %top: index, %bottom: index, %left: index, %right: index) {
  onednn.convolution ins(%x, %w : memref<?x?x?x8xf32>, memref<8x1x3x3xf32>) bias(%b : memref<8xf32>)
      padding [%top, %bottom, %left, %right] strides [2, 3] dilations [4, 5] groups 8
      post_ops [#onednn.eltwise<linear, 0.0, 6.0>, #onednn.binary<sub>] with(%r : memref<1x1x1x8xf32>)
      outs(%out : memref<?x?x?x8xf32>) {constant_weights, label = "stem"}
  return
}

// CHECK-LABEL: @deconvolution
// CHECK-NEXT: rt.invoke "pdrtDeconvolution" [4, 3, 0, 2, 2, 1, 1, 1, 0, 0]
// CHECK-SAME: label "onednn.deconvolution"
func.func @deconvolution(%x: memref<1x8x8x16xf32>, %w: memref<16x1x2x2xf32>,
                         %out: memref<1x16x16x1xf32>, %p: index) {
  onednn.deconvolution ins(%x, %w : memref<1x8x8x16xf32>, memref<16x1x2x2xf32>)
      padding [%p, %p, %p, %p] strides [2, 2] dilations [1, 1] groups 1
      outs(%out : memref<1x16x16x1xf32>)
  return
}

// CHECK-LABEL: @matmul
// CHECK-NEXT: rt.invoke "pdrtMatmul" [0, 3, 0, 0, 1, 0, 0](%arg0, %arg1, %arg2 :
func.func @matmul(%a: memref<?x?x4xf32>, %b: memref<6x4xf32>, %out: memref<?x?x6xf32>) {
  onednn.matmul ins(%a, %b : memref<?x?x4xf32>, memref<6x4xf32>)
      outs(%out : memref<?x?x6xf32>) {transpose_rhs}
  return
}

// CHECK-LABEL: @pooling
// CHECK-NEXT: rt.invoke "pdrtPooling" [8, 2, 0, 12]
// CHECK-SAME: (%arg2, %arg2, %arg3, %arg3, %arg4, %arg4, %arg4, %arg4, %arg0, %arg1 :
func.func @pooling(%x: memref<?x?x?x8xf32>, %out: memref<?x?x?x8xf32>, %k: index, %s: index, %p: index) {
  onednn.pooling avg_exclude_padding ins(%x : memref<?x?x?x8xf32>)
      window [%k, %k] strides [%s, %s] padding [%p, %p, %p, %p] outs(%out : memref<?x?x?x8xf32>)
  return
}

// -----

func.func @tensors(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-error @+1 {{failed to legalize operation 'onednn.matmul'}}
  %y = onednn.matmul ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>)
  return %y : tensor<4x4xf32>
}
