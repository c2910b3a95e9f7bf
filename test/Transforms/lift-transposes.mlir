// RUN: pd-opt %s --pd-lift-transposes --pd-fold-shapes --canonicalize --pd-auto-layout --canonicalize \
// RUN:   | FileCheck %s

!tokens = tensor<1x12x8xf32>
!planes = tensor<1x8x12xf32>
!image = tensor<1x8x3x4xf32>

// CHECK-LABEL: func @there_and_back
// CHECK-NOT: pd_op.transpose
// CHECK: pd_op.conv2d {{.*}}NHWC
// CHECK-NOT: pd_op.transpose
func.func @there_and_back(%x: !tokens, %w: tensor<8x8x1x1xf32>) -> !tokens {
  %shape = pd_op.constant dense<[1, 8, 3, 4]> : tensor<4xi64>
  %0 = pd_op.transpose %x {perm = [0, 2, 1]} : (!tokens) -> !planes
  %1 = pd_op.reshape %0, %shape : (!planes, tensor<4xi64>) -> !image
  %2 = pd_op.conv2d %1, %w : (!image, tensor<8x8x1x1xf32>) -> !image
  %3 = pd_op.flatten %2 {start_axis = 2, stop_axis = 3} : (!image) -> !planes
  %4 = pd_op.transpose %3 {perm = [0, 2, 1]} : (!planes) -> !tokens
  return %4 : !tokens
}

// The reshape mixes channels with pixels.
// CHECK-LABEL: func @other_channels
// CHECK: pd_op.transpose %arg0 {perm = [0, 2, 1]}
func.func @other_channels(%x: !tokens) -> tensor<1x4x6x4xf32> {
  %shape = pd_op.constant dense<[1, 4, 6, 4]> : tensor<4xi64>
  %0 = pd_op.transpose %x {perm = [0, 2, 1]} : (!tokens) -> !planes
  %1 = pd_op.reshape %0, %shape : (!planes, tensor<4xi64>) -> tensor<1x4x6x4xf32>
  return %1 : tensor<1x4x6x4xf32>
}
