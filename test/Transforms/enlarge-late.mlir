// RUN: %draw_weights %s | pd-opt --pd-enlarge-late | FileCheck %s

!small = tensor<1x64x4x4xf32>
!large = tensor<1x64x8x8xf32>
!both = tensor<1x128x8x8xf32>
!result = tensor<1x16x8x8xf32>

// CHECK-LABEL: func @pyramid
// CHECK: %[[SMALL:.+]] = pd_op.conv2d %arg0, {{.*}} -> tensor<1x16x4x4xf32>
// CHECK: %[[ENLARGED:.+]] = pd_op.nearest_interp %[[SMALL]]
// CHECK: %[[REST:.+]] = pd_op.conv2d %arg1,
// CHECK: pd_op.add %[[REST]], %[[ENLARGED]]
func.func @pyramid(%x: !small, %skip: !large) -> !result {
  %axis = pd_op.constant dense<1> : tensor<1xi64>
  %w = pd_op.constant dense<DRAWN> : tensor<16x128x1x1xf32>
  %0 = pd_op.nearest_interp %x {out_h = 8, out_w = 8} : (!small) -> !large
  %1 = pd_op.concat [%0, %skip], %axis : (!large, !large, tensor<1xi64>) -> !both
  %2 = pd_op.conv2d %1, %w : (!both, tensor<16x128x1x1xf32>) -> !result
  return %2 : !result
}

// CHECK-LABEL: func @shrinking
// CHECK: pd_op.bilinear_interp %arg0
func.func @shrinking(%x: !large) -> tensor<1x16x4x4xf32> {
  %w = pd_op.constant dense<DRAWN> : tensor<16x64x1x1xf32>
  %0 = pd_op.bilinear_interp %x {out_h = 4, out_w = 4} : (!large) -> !small
  %1 = pd_op.conv2d %0, %w : (!small, tensor<16x64x1x1xf32>) -> tensor<1x16x4x4xf32>
  return %1 : tensor<1x16x4x4xf32>
}

// CHECK-LABEL: func @exact_sums
// CHECK: pd_op.bilinear_interp %arg0
func.func @exact_sums(%x: !small) -> !result {
  %w = pd_op.constant dense<BYTES> : tensor<16x64x1x1xf32>
  %0 = pd_op.bilinear_interp %x {out_h = 8, out_w = 8} : (!small) -> !large
  %1 = pd_op.conv2d %0, %w : (!large, tensor<16x64x1x1xf32>) -> !result
  return %1 : !result
}
