// RUN: pd-opt %s --pd-merge-pointwise | FileCheck %s

!narrow = tensor<?x1x?x?xf32>
!wide = tensor<?x2x?x?xf32>

// [3, 4] x [1, 2] is 11, and [3, 4] x [10, 100] is 430.
// CHECK-LABEL: func @through_a_bias
// CHECK: %[[W:.+]] = pd_op.constant dense<1.1{{0*}}e+01>
// CHECK: %[[Y:.+]] = pd_op.conv2d %arg0, %[[W]] {strides = [2, 2]}
// CHECK: %[[B:.+]] = pd_op.constant dense<4.3{{0*}}e+02>
// CHECK: %[[SUM:.+]] = pd_op.add %[[Y]], %[[B]]
// CHECK: return %[[SUM]]
func.func @through_a_bias(%x: !narrow) -> !narrow {
  %first = pd_op.constant dense<[[[[1.0]]], [[[2.0]]]]> : tensor<2x1x1x1xf32>
  %bias = pd_op.constant dense<[[[[10.0]], [[100.0]]]]> : tensor<1x2x1x1xf32>
  %second = pd_op.constant dense<[[[[3.0]], [[4.0]]]]> : tensor<1x2x1x1xf32>
  %0 = pd_op.conv2d %x, %first {strides = [2, 2]} : (!narrow, tensor<2x1x1x1xf32>) -> !wide
  %1 = pd_op.add %0, %bias : (!wide, tensor<1x2x1x1xf32>) -> !wide
  %2 = pd_op.conv2d %1, %second : (!wide, tensor<1x2x1x1xf32>) -> !narrow
  return %2 : !narrow
}

// CHECK-LABEL: func @bottleneck_is_cheaper
// CHECK-COUNT-2: pd_op.conv2d
func.func @bottleneck_is_cheaper(%x: !wide) -> !wide {
  %first = pd_op.constant dense<[[[[3.0]], [[4.0]]]]> : tensor<1x2x1x1xf32>
  %second = pd_op.constant dense<[[[[1.0]]], [[[2.0]]]]> : tensor<2x1x1x1xf32>
  %0 = pd_op.conv2d %x, %first : (!wide, tensor<1x2x1x1xf32>) -> !narrow
  %1 = pd_op.conv2d %0, %second : (!narrow, tensor<2x1x1x1xf32>) -> !wide
  return %1 : !wide
}

// CHECK-LABEL: func @average
// CHECK: %[[MEAN:.+]] = pd_op.pool2d %arg0, {{.*}} -> tensor<?x1x1x1xf32>
// CHECK: %[[WIDE:.+]] = pd_op.conv2d %[[MEAN]], {{.*}} -> tensor<?x2x1x1xf32>
// CHECK: return %{{.*}}, %[[WIDE]]
func.func @average(%x: !narrow) -> (!wide, tensor<?x2x1x1xf32>) {
  %w = pd_op.constant dense<[[[[1.0]]], [[[2.0]]]]> : tensor<2x1x1x1xf32>
  %one = pd_op.full_int_array {value = [1, 1], dtype = i64} : tensor<2xi64>
  %0 = pd_op.conv2d %x, %w : (!narrow, tensor<2x1x1x1xf32>) -> !wide
  %1 = pd_op.pool2d %0, %one {adaptive = true, pooling_type = "avg"} : (!wide, tensor<2xi64>) -> tensor<?x2x1x1xf32>
  return %0, %1 : !wide, tensor<?x2x1x1xf32>
}
