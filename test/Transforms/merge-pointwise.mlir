// RUN: %draw_weights %s | pd-opt --pd-merge-pointwise | FileCheck %s

!narrow = tensor<?x2x?x?xf32>
!wide = tensor<?x3x?x?xf32>
!single = tensor<?x1x?x?xf32>
!widening = tensor<3x2x1x1xf32>
!narrowing = tensor<2x3x1x1xf32>

// [1.1, 2.1] x [[1.1, 2.1], [3.1, 4.1]] is [7.72, 10.92], and x [10, 100] is 221.
// CHECK-LABEL: func @through_a_bias
// CHECK: %[[W:.+]] = pd_op.constant dense<{{\[+}}7.7{{(2|19)[0-9e+]*}}]], {{\[+}}{{(10.9|1.09)}}
// CHECK: %[[Y:.+]] = pd_op.conv2d %arg0, %[[W]] {strides = [2, 2]}
// CHECK: %[[B:.+]] = pd_op.constant dense<{{(2.21|220.99)}}
// CHECK: %[[SUM:.+]] = pd_op.add %[[Y]], %[[B]]
// CHECK: return %[[SUM]]
func.func @through_a_bias(%x: !narrow) -> !single {
  %first = pd_op.constant dense<[[[[1.1]], [[2.1]]], [[[3.1]], [[4.1]]]]> : tensor<2x2x1x1xf32>
  %bias = pd_op.constant dense<[[[[10.0]], [[100.0]]]]> : tensor<1x2x1x1xf32>
  %second = pd_op.constant dense<[[[[1.1]], [[2.1]]]]> : tensor<1x2x1x1xf32>
  %0 = pd_op.conv2d %x, %first {strides = [2, 2]} : (!narrow, tensor<2x2x1x1xf32>) -> !narrow
  %1 = pd_op.add %0, %bias : (!narrow, tensor<1x2x1x1xf32>) -> !narrow
  %2 = pd_op.conv2d %1, %second : (!narrow, tensor<1x2x1x1xf32>) -> !single
  return %2 : !single
}

// CHECK-LABEL: func @bottleneck_is_cheaper
// CHECK-COUNT-2: pd_op.conv2d
func.func @bottleneck_is_cheaper(%x: tensor<?x9x?x?xf32>) -> tensor<?x9x?x?xf32> {
  %first = pd_op.constant dense<DRAWN> : tensor<4x9x1x1xf32>
  %second = pd_op.constant dense<DRAWN> : tensor<9x4x1x1xf32>
  %0 = pd_op.conv2d %x, %first : (tensor<?x9x?x?xf32>, tensor<4x9x1x1xf32>) -> tensor<?x4x?x?xf32>
  %1 = pd_op.conv2d %0, %second : (tensor<?x4x?x?xf32>, tensor<9x4x1x1xf32>) -> tensor<?x9x?x?xf32>
  return %1 : tensor<?x9x?x?xf32>
}

// CHECK-LABEL: func @may_be_exact
// CHECK-COUNT-2: pd_op.conv2d
func.func @may_be_exact(%x: !narrow) -> !narrow {
  %first = pd_op.constant dense<WHOLE> : tensor<3x2x1x1xf32>
  %second = pd_op.constant dense<DRAWN> : tensor<2x3x1x1xf32>
  %0 = pd_op.conv2d %x, %first : (!narrow, !widening) -> !wide
  %1 = pd_op.conv2d %0, %second : (!wide, !narrowing) -> !narrow
  return %1 : !narrow
}

// CHECK-LABEL: func @average
// CHECK: %[[MEAN:.+]] = pd_op.pool2d %arg0, {{.*}} -> tensor<?x2x1x1xf32>
// CHECK: %[[WIDE:.+]] = pd_op.conv2d %[[MEAN]], {{.*}} -> tensor<?x3x1x1xf32>
// CHECK: return %{{.*}}, %[[WIDE]]
func.func @average(%x: !narrow) -> (!wide, tensor<?x3x1x1xf32>) {
  %w = pd_op.constant dense<DRAWN> : tensor<3x2x1x1xf32>
  %one = pd_op.full_int_array {value = [1, 1], dtype = i64} : tensor<2xi64>
  %0 = pd_op.conv2d %x, %w : (!narrow, !widening) -> !wide
  %1 = pd_op.pool2d %0, %one {adaptive = true, pooling_type = "avg"} : (!wide, tensor<2xi64>) -> tensor<?x3x1x1xf32>
  return %0, %1 : !wide, tensor<?x3x1x1xf32>
}
