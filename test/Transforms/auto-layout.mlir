// RUN: pd-opt %s --pd-auto-layout -o %t
// RUN: FileCheck %s --implicit-check-not=pd_op.transpose < %t
// RUN: pd-opt %t --pd-auto-layout | diff %t -

!nchw = tensor<?x2x?x5xf32>
!nhwc = tensor<?x?x5x2xf32>
!pooled = tensor<?x2x1x1xf32>
!filter = tensor<2x2x1x1xf32>

// Of equal choices, only the epilogue changes along with the convolution.
// CHECK-LABEL: @around_the_epilogue
// CHECK: %[[BEFORE:.*]] = pd_op.exp %arg0
// CHECK: %[[IN:.*]] = pd_op.transpose %[[BEFORE]] {perm = [0, 2, 3, 1]}
// CHECK: pd_op.conv2d %[[IN]], %arg1 {data_format = "NHWC"}
// CHECK: %[[BIAS:.*]] = pd_op.constant {{.*}} : tensor<1x1x1x2xf32>
// CHECK: pd_op.add %{{.*}}, %[[BIAS]]
// CHECK: %[[RELU:.*]] = pd_op.relu
// CHECK: %[[OUT:.*]] = pd_op.transpose %[[RELU]] {perm = [0, 3, 1, 2]}
// CHECK: pd_op.softmax %[[OUT]]
func.func @around_the_epilogue(%x: !nchw, %w: !filter) -> !nchw {
  %b = pd_op.parameter "b" dense<[1.0, 2.0]> : tensor<2xf32>
  %shape = pd_op.full_int_array {value = [1, -1, 1, 1], dtype = i64} : tensor<4xi64>
  %bias = pd_op.reshape %b, %shape : (tensor<2xf32>, tensor<4xi64>) -> tensor<1x2x1x1xf32>
  %0 = pd_op.exp %x : (!nchw) -> !nchw
  %1 = pd_op.conv2d %0, %w : (!nchw, !filter) -> !nchw
  %2 = pd_op.add %1, %bias : (!nchw, tensor<1x2x1x1xf32>) -> !nchw
  %3 = pd_op.relu %2 : (!nchw) -> !nchw
  %4 = pd_op.softmax %3 : (!nchw) -> !nchw
  return %4 : !nchw
}

// CHECK-LABEL: @squeeze_and_excite
// CHECK: pd_op.transpose %arg0
// CHECK: %[[AXES:.*]] = pd_op.full_int_array {dtype = i64, value = [1, 2]}
// CHECK: pd_op.mean %{{.*}}, %[[AXES]] {{.*}} -> tensor<?x1x1x2xf32>
// CHECK: pd_op.sigmoid
// CHECK: pd_op.multiply
// CHECK: pd_op.conv2d
// CHECK: pd_op.transpose
func.func @squeeze_and_excite(%x: !nchw, %w: !filter) -> !nchw {
  %axes = pd_op.full_int_array {value = [2, 3], dtype = i64} : tensor<2xi64>
  %0 = pd_op.conv2d %x, %w : (!nchw, !filter) -> !nchw
  %1 = pd_op.mean %0, %axes {keepdim = true} : (!nchw, tensor<2xi64>) -> !pooled
  %2 = pd_op.sigmoid %1 : (!pooled) -> !pooled
  %3 = pd_op.multiply %0, %2 : (!nchw, !pooled) -> !nchw
  %4 = pd_op.conv2d %3, %w : (!nchw, !filter) -> !nchw
  return %4 : !nchw
}

// CHECK-LABEL: @one_transpose_for_each_value
// CHECK: %[[IN:.*]] = pd_op.transpose %arg0
// CHECK: %[[FIRST:.*]] = pd_op.conv2d %[[IN]]
// CHECK: %[[BACK:.*]] = pd_op.transpose %[[FIRST]]
// CHECK: pd_op.conv2d %[[IN]]
// CHECK: pd_op.add %[[FIRST]]
// CHECK: %[[SUM:.*]] = pd_op.transpose
// CHECK: return %[[BACK]], %[[BACK]], %[[SUM]], %[[IN]]
func.func @one_transpose_for_each_value(%x: !nchw, %w: !filter) -> (!nchw, !nchw, !nchw, !nhwc) {
  %0 = pd_op.conv2d %x, %w : (!nchw, !filter) -> !nchw
  %1 = pd_op.conv2d %x, %w : (!nchw, !filter) -> !nchw
  %2 = pd_op.add %0, %1 : (!nchw, !nchw) -> !nchw
  %own = pd_op.transpose %x {perm = [0, 2, 3, 1]} : (!nchw) -> !nhwc
  return %0, %0, %2, %own : !nchw, !nchw, !nchw, !nhwc
}

// CHECK-LABEL: @after_shrinking_and_before_growing
// CHECK: %[[SMALL:.*]] = pd_op.max %arg0
// CHECK: pd_op.transpose %[[SMALL]]
// CHECK: %[[CONV:.*]] = pd_op.conv2d
// CHECK: %[[BACK:.*]] = pd_op.transpose %[[CONV]]
// CHECK: pd_op.nearest_interp %[[BACK]]
func.func @after_shrinking_and_before_growing(%x: !nchw, %w: !filter) -> tensor<?x2x2x10xf32> {
  %axis = pd_op.full_int_array {value = [2], dtype = i64} : tensor<1xi64>
  %0 = pd_op.max %x, %axis {keepdim = true} : (!nchw, tensor<1xi64>) -> tensor<?x2x1x5xf32>
  %1 = pd_op.conv2d %0, %w : (tensor<?x2x1x5xf32>, !filter) -> tensor<?x2x1x5xf32>
  %2 = pd_op.nearest_interp %1 {scale = [2.0, 2.0]} : (tensor<?x2x1x5xf32>) -> tensor<?x2x2x10xf32>
  return %2 : tensor<?x2x2x10xf32>
}

// CHECK-LABEL: @own_transposes_cancel
// CHECK-NEXT: pd_op.relu %arg0
// CHECK-NEXT: pd_op.conv2d
// CHECK-NEXT: return
func.func @own_transposes_cancel(%x: !nhwc, %w: !filter) -> !nhwc {
  %0 = pd_op.transpose %x {perm = [0, 3, 1, 2]} : (!nhwc) -> !nchw
  %1 = pd_op.relu %0 : (!nchw) -> !nchw
  %2 = pd_op.conv2d %1, %w : (!nchw, !filter) -> !nchw
  %3 = pd_op.transpose %2 {perm = [0, 2, 3, 1]} : (!nchw) -> !nhwc
  return %3 : !nhwc
}

// CHECK-LABEL: @other_transposes_absorb
// CHECK-NEXT: pd_op.transpose %arg0 {perm = [0, 3, 2, 1]}
// CHECK-NEXT: pd_op.relu
// CHECK-NEXT: pd_op.conv2d
// CHECK-NEXT: pd_op.transpose %{{.*}} {perm = [0, 3, 2, 1]}
func.func @other_transposes_absorb(%x: tensor<?x2x5x?xf32>, %w: !filter) -> tensor<?x2x5x?xf32> {
  %0 = pd_op.transpose %x {perm = [0, 1, 3, 2]} : (tensor<?x2x5x?xf32>) -> !nchw
  %1 = pd_op.relu %0 : (!nchw) -> !nchw
  %2 = pd_op.conv2d %1, %w : (!nchw, !filter) -> !nchw
  %3 = pd_op.transpose %2 {perm = [0, 1, 3, 2]} : (!nchw) -> tensor<?x2x5x?xf32>
  return %3 : tensor<?x2x5x?xf32>
}

// CHECK-LABEL: @already_nhwc
// CHECK: return
func.func @already_nhwc(%x: !nhwc, %w: !filter) -> !nhwc {
  %0 = pd_op.conv2d %x, %w {data_format = "NHWC"} : (!nhwc, !filter) -> !nhwc
  %1 = pd_op.relu %0 : (!nhwc) -> !nhwc
  return %1 : !nhwc
}

// CHECK-LABEL: @lower_ranks
// CHECK: pd_op.transpose %arg0
// CHECK: %[[WIDE:.*]] = pd_op.unsqueeze %arg2{{.*}} -> tensor<1x1x1x5xf32>
// CHECK: %[[ROW:.*]] = pd_op.transpose %[[WIDE]] {{.*}} -> tensor<1x1x5x1xf32>
// CHECK: pd_op.add %{{.*}}, %[[ROW]]
// CHECK: pd_op.multiply %arg3,
// CHECK: pd_op.conv2d
// CHECK: pd_op.transpose
func.func @lower_ranks(%x: !nchw, %w: !filter, %row: tensor<5xf32>, %one: tensor<1xf32>) -> !nchw {
  %0 = pd_op.conv2d %x, %w : (!nchw, !filter) -> !nchw
  %1 = pd_op.add %0, %row : (!nchw, tensor<5xf32>) -> !nchw
  %2 = pd_op.multiply %one, %1 : (tensor<1xf32>, !nchw) -> !nchw
  %3 = pd_op.conv2d %2, %w : (!nchw, !filter) -> !nchw
  return %3 : !nchw
}

// CHECK-LABEL: @shape_needs_no_transpose
// CHECK: pd_op.transpose %arg0
// CHECK: %[[CONV:.*]] = pd_op.conv2d
// CHECK: pd_op.shape64 %[[CONV]]
// CHECK: %[[BATCH:.*]] = pd_op.slice
// CHECK: %[[CHANNELS:.*]] = pd_op.full_int_array {dtype = i64, value = [2]}
// CHECK: %[[HEIGHT:.*]] = pd_op.slice
// CHECK: %[[WIDTH:.*]] = pd_op.full_int_array {dtype = i64, value = [5]}
// CHECK: pd_op.concat{{ ?}}[%[[BATCH]], %[[CHANNELS]], %[[HEIGHT]], %[[WIDTH]]]
func.func @shape_needs_no_transpose(%x: !nchw, %w: !filter) -> tensor<4xi64> {
  %0 = pd_op.conv2d %x, %w : (!nchw, !filter) -> !nchw
  %1 = pd_op.shape64 %0 : (!nchw) -> tensor<4xi64>
  return %1 : tensor<4xi64>
}

func.func private @declaration(!nchw)

// CHECK-LABEL: @through_temporal_shift
// CHECK: pd_op.transpose
// CHECK: pd_op.temporal_shift %{{.*}} {data_format = "NHWC"
// CHECK: pd_op.transpose
func.func @through_temporal_shift(%x: !nchw, %w: !filter) -> !nchw {
  %0 = pd_op.conv2d %x, %w : (!nchw, !filter) -> !nchw
  %1 = pd_op.temporal_shift %0 {seg_num = 2} : (!nchw) -> !nchw
  %2 = pd_op.conv2d %1, %w : (!nchw, !filter) -> !nchw
  return %2 : !nchw
}

// CHECK-LABEL: @back_to_nchw
// CHECK-NEXT: pd_op.softmax %arg0 {axis = 1
// CHECK-NEXT: return
func.func @back_to_nchw(%x: !nchw) -> !nchw {
  %0 = pd_op.transpose %x {perm = [0, 2, 3, 1]} : (!nchw) -> !nhwc
  %1 = pd_op.softmax %0 : (!nhwc) -> !nhwc
  %2 = pd_op.transpose %1 {perm = [0, 3, 1, 2]} : (!nhwc) -> !nchw
  return %2 : !nchw
}

// One op changes each way, so that only the narrower type is transposed.
// CHECK-LABEL: @both_ways
// CHECK-NEXT: %[[X:.*]] = pd_op.cast %arg0
// CHECK-NEXT: pd_op.transpose %[[X]] {perm = [0, 2, 3, 1]}
// CHECK-NEXT: %[[Y:.*]] = pd_op.cast %arg1
// CHECK-NEXT: pd_op.transpose %[[Y]] {perm = [0, 3, 1, 2]}
func.func @both_ways(%x: !nchw, %y: !nhwc) -> (tensor<?x?x5x2xf16>, tensor<?x2x?x5xf16>) {
  %0 = pd_op.transpose %x {perm = [0, 2, 3, 1]} : (!nchw) -> !nhwc
  %1 = pd_op.cast %0 {dtype = f16} : (!nhwc) -> tensor<?x?x5x2xf16>
  %2 = pd_op.transpose %y {perm = [0, 3, 1, 2]} : (!nhwc) -> !nchw
  %3 = pd_op.cast %2 {dtype = f16} : (!nchw) -> tensor<?x2x?x5xf16>
  return %1, %3 : tensor<?x?x5x2xf16>, tensor<?x2x?x5xf16>
}

// CHECK-LABEL: @shared_bias_shape
// CHECK: %[[OLD:.*]] = pd_op.full_int_array {dtype = i64, value = [1, -1, 1, 1]}
// CHECK: %[[KEPT:.*]] = pd_op.reshape %arg3, %[[OLD]]
// CHECK: pd_op.transpose %arg0
// CHECK: %[[NEW:.*]] = pd_op.full_int_array {dtype = i64, value = [1, 1, 1, -1]}
// CHECK: %[[BIAS:.*]] = pd_op.reshape %arg2, %[[NEW]] {{.*}} -> tensor<1x1x1x2xf32>
// CHECK: pd_op.add %{{.*}}, %[[BIAS]]
// CHECK: %[[OUT:.*]] = pd_op.transpose
// CHECK: return %[[OUT]], %[[KEPT]]
func.func @shared_bias_shape(%x: !nchw, %w: !filter, %b: tensor<2xf32>, %c: tensor<2xf32>)
    -> (!nchw, tensor<1x2x1x1xf32>) {
  %shape = pd_op.full_int_array {value = [1, -1, 1, 1], dtype = i64} : tensor<4xi64>
  %kept = pd_op.reshape %c, %shape : (tensor<2xf32>, tensor<4xi64>) -> tensor<1x2x1x1xf32>
  %bias = pd_op.reshape %b, %shape : (tensor<2xf32>, tensor<4xi64>) -> tensor<1x2x1x1xf32>
  %0 = pd_op.conv2d %x, %w : (!nchw, !filter) -> !nchw
  %1 = pd_op.add %0, %bias : (!nchw, tensor<1x2x1x1xf32>) -> !nchw
  %2 = pd_op.conv2d %1, %w : (!nchw, !filter) -> !nchw
  return %2, %kept : !nchw, tensor<1x2x1x1xf32>
}

// CHECK-LABEL: @image_to_sequence
// CHECK: pd_op.transpose %arg0
// CHECK: %[[CONV:.*]] = pd_op.conv2d
// CHECK: %[[ROWS:.*]] = pd_op.flatten %[[CONV]] {start_axis = 1 : i64, stop_axis = 2 : i64}
// CHECK: return %[[ROWS]]
func.func @image_to_sequence(%x: !nchw, %w: !filter) -> tensor<?x?x2xf32> {
  %0 = pd_op.conv2d %x, %w : (!nchw, !filter) -> !nchw
  %1 = pd_op.flatten %0 {start_axis = 2} : (!nchw) -> tensor<?x2x?xf32>
  %2 = pd_op.transpose %1 {perm = [0, 2, 1]} : (tensor<?x2x?xf32>) -> tensor<?x?x2xf32>
  return %2 : tensor<?x?x2xf32>
}

// CHECK-LABEL: @row_to_sequence
// CHECK: pd_op.transpose %arg0
// CHECK: %[[CONV:.*]] = pd_op.conv2d
// CHECK: %[[AXIS:.*]] = pd_op.full_int_array {dtype = i64, value = [1]}
// CHECK: %[[ROWS:.*]] = pd_op.squeeze %[[CONV]], %[[AXIS]]
// CHECK: return %[[ROWS]]
func.func @row_to_sequence(%x: tensor<?x2x1x?xf32>, %w: !filter) -> tensor<?x?x2xf32> {
  %axis = pd_op.full_int_array {value = [2], dtype = i64} : tensor<1xi64>
  %0 = pd_op.conv2d %x, %w : (tensor<?x2x1x?xf32>, !filter) -> tensor<?x2x1x?xf32>
  %1 = pd_op.squeeze %0, %axis : (tensor<?x2x1x?xf32>, tensor<1xi64>) -> tensor<?x2x?xf32>
  %2 = pd_op.transpose %1 {perm = [0, 2, 1]} : (tensor<?x2x?xf32>) -> tensor<?x?x2xf32>
  return %2 : tensor<?x?x2xf32>
}
