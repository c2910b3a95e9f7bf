// RUN: pd-opt %s --convert-pd-to-onednn --pd-infer-symbolic-shapes \
// RUN:   --mlir-print-local-scope | FileCheck %s

// What is left of a function keeps its proofs, so the maximum needs no broadcast.

!images = tensor<?x?x?x4xf32>
!filter = tensor<4x4x3x3xf32>

// CHECK-LABEL: func @residual
// CHECK-COUNT-2: onednn.convolution
//       CHECK:   pd_op.maximum {{.*}}#pd_op.shape<()[s0, s1, s2] -> (s0, (s1 + 1) floordiv 2, (s2 + 1) floordiv 2, 4), ["x[0]", "x[1]", "x[2]"]>
func.func @residual(%x: !images {pd_op.name = "x"}, %w: !filter) -> !images {
  %0 = pd_op.conv2d %x, %w {data_format = "NHWC", strides = [2, 2], paddings = [1, 1]}
      : (!images, !filter) -> !images
  %1 = pd_op.conv2d %x, %w {data_format = "NHWC", strides = [2, 2], padding_algorithm = "SAME"}
      : (!images, !filter) -> !images
  %2 = pd_op.maximum %0, %1 : (!images, !images) -> !images
  return %2 : !images
}
