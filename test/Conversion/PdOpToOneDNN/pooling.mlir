// RUN: pd-opt %s --convert-pd-to-onednn | FileCheck %s

!images = tensor<?x?x?x8xf32>
!pair = tensor<2xi64>

// CHECK-LABEL: func @ceil_mode_pads_the_end
//   CHECK-DAG:   %[[ZERO:.+]] = arith.constant 0 : index
//   CHECK-DAG:   %[[ONE:.+]] = arith.constant 1 : index
//   CHECK-DAG:   %[[TWO:.+]] = arith.constant 2 : index
//   CHECK-DAG:   %[[THREE:.+]] = arith.constant 3 : index
//       CHECK:   %[[X:.+]] = pd_op.transpose %arg0 {perm = [0, 2, 3, 1]}
//       CHECK:   %[[Y:.+]] = onednn.pooling avg_exclude_padding ins(%[[X]] :
//  CHECK-SAME:     window [%[[TWO]], %[[THREE]]] strides [%[[TWO]], %[[TWO]]]
//  CHECK-SAME:     padding [%[[ZERO]], %[[ONE]], %[[ZERO]], %[[ZERO]]]
//  CHECK-SAME:     : tensor<1x4x3x8xf32>) {label = "pool2d"}
//  CHECK-NEXT:   pd_op.transpose %[[Y]] {perm = [0, 3, 1, 2]}
func.func @ceil_mode_pads_the_end(%x: tensor<1x8x7x7xf32>) -> tensor<1x8x4x3xf32> {
  %k = pd_op.full_int_array {value = [2, 3], dtype = i64} : !pair
  %0 = pd_op.pool2d %x, %k {pooling_type = "avg", strides = [2, 2], ceil_mode = true}
      : (tensor<1x8x7x7xf32>, !pair) -> tensor<1x8x4x3xf32>
  return %0 : tensor<1x8x4x3xf32>
}

// CHECK-LABEL: func @dynamic_windows_that_reach_the_input
// CHECK-COUNT-3: onednn.pooling avg_exclude_padding
func.func @dynamic_windows_that_reach_the_input(%x: !images) -> (!images, !images, !images) {
  %k = pd_op.full_int_array {value = [3, 3], dtype = i64} : !pair
  %0 = pd_op.pool2d %x, %k {data_format = "NHWC", pooling_type = "avg",
      strides = [2, 2], paddings = [1, 1]} : (!images, !pair) -> !images
  %1 = pd_op.pool2d %x, %k {data_format = "NHWC", pooling_type = "avg",
      strides = [2, 2], padding_algorithm = "SAME"} : (!images, !pair) -> !images
  %2 = pd_op.pool2d %x, %k {data_format = "NHWC", pooling_type = "avg",
      strides = [2, 2], paddings = [1, 1], ceil_mode = true} : (!images, !pair) -> !images
  return %0, %1, %2 : !images, !images, !images
}

// CHECK-LABEL: func @windows_that_may_lie_in_the_padding
//   CHECK-NOT:   onednn.
func.func @windows_that_may_lie_in_the_padding(%x: !images) -> (!images, !images) {
  %k = pd_op.full_int_array {value = [2, 2], dtype = i64} : !pair
  %0 = pd_op.pool2d %x, %k {data_format = "NHWC", pooling_type = "avg",
      paddings = [0, 0, 2, 0]} : (!images, !pair) -> !images
  %1 = pd_op.pool2d %x, %k {data_format = "NHWC", pooling_type = "avg",
      strides = [2, 2], paddings = [1, 1], ceil_mode = true} : (!images, !pair) -> !images
  return %0, %1 : !images, !images
}

// CHECK-LABEL: func @divisors
func.func @divisors(%x: !images) -> (!images, !images, !images, !images) {
  %k = pd_op.full_int_array {value = [3, 3], dtype = i64} : !pair
  // CHECK: onednn.pooling avg_exclude_padding
  %0 = pd_op.pool2d %x, %k {data_format = "NHWC", pooling_type = "avg",
      paddings = [1, 1]} : (!images, !pair) -> !images
  // CHECK: onednn.pooling avg_include_padding
  %1 = pd_op.pool2d %x, %k {data_format = "NHWC", pooling_type = "avg",
      exclusive = false, paddings = [1, 1]} : (!images, !pair) -> !images
  // Without leading padding, Paddle counts none at the end either.
  // CHECK: onednn.pooling avg_exclude_padding
  %2 = pd_op.pool2d %x, %k {data_format = "NHWC", pooling_type = "avg",
      exclusive = false, paddings = [0, 2, 0, 2]} : (!images, !pair) -> !images
  // Here it counts half of what is at the end.
  // CHECK: pd_op.pool2d {{.*}} paddings = [1, 2, 1, 2]
  %3 = pd_op.pool2d %x, %k {data_format = "NHWC", pooling_type = "avg",
      exclusive = false, paddings = [1, 2, 1, 2]} : (!images, !pair) -> !images
  return %0, %1, %2, %3 : !images, !images, !images, !images
}

// CHECK-LABEL: func @maxima_and_long_sums
//   CHECK-NOT:   onednn.
func.func @maxima_and_long_sums(%x: !images) -> (!images, tensor<?x1x1x8xf32>) {
  %k = pd_op.full_int_array {value = [1, 1], dtype = i64} : !pair
  %0 = pd_op.pool2d %x, %k {data_format = "NHWC", pooling_type = "max"}
      : (!images, !pair) -> !images
  %1 = pd_op.pool2d %x, %k {data_format = "NHWC", pooling_type = "avg",
      adaptive = true} : (!images, !pair) -> tensor<?x1x1x8xf32>
  return %0, %1 : !images, tensor<?x1x1x8xf32>
}

!bins = tensor<1x2x2x8xf32>

// CHECK-LABEL: func @adaptive_bins
func.func @adaptive_bins(%even: tensor<1x6x8x8xf32>, %odd: tensor<1x6x7x8xf32>)
    -> (!bins, !bins, !bins) {
  %k = pd_op.full_int_array {value = [2, 2], dtype = i64} : !pair
  // CHECK: onednn.pooling avg_exclude_padding {{.*}} window [%c3, %c4] strides [%c3, %c4]
  %0 = pd_op.pool2d %even, %k {data_format = "NHWC", pooling_type = "avg",
      adaptive = true} : (tensor<1x6x8x8xf32>, !pair) -> !bins
  // CHECK: pd_op.pool2d %arg1
  %1 = pd_op.pool2d %odd, %k {data_format = "NHWC", pooling_type = "avg",
      adaptive = true} : (tensor<1x6x7x8xf32>, !pair) -> !bins
  // CHECK: pd_op.pool2d %arg0
  %2 = pd_op.pool2d %even, %k {data_format = "NHWC", pooling_type = "max",
      adaptive = true} : (tensor<1x6x8x8xf32>, !pair) -> !bins
  return %0, %1, %2 : !bins, !bins, !bins
}
