// RUN: %draw_weights %s | pd-opt --convert-pd-to-onednn | FileCheck %s --implicit-check-not=pd_op.fused

!rows = tensor<?x4xf32>
!square = tensor<4x4xf32>
!scalar = tensor<1xf32>

// CHECK-LABEL: func @activations
//       CHECK:   %[[Y:.+]] = onednn.matmul {{.*}} bias(%arg1 : tensor<4xf32>)
//  CHECK-SAME:     post_ops [#onednn.eltwise<relu>, #onednn.eltwise<logistic>,
//  CHECK-SAME:       #onednn.eltwise<tanh>,
//  CHECK-SAME:       #onednn.eltwise<gelu_tanh>,
//  CHECK-SAME:       #onednn.eltwise<hardswish, 0.166666672, 5.000000e-01>] outs
//  CHECK-NEXT:   pd_op.hardsigmoid %[[Y]]
func.func @activations(%x: !rows, %b: tensor<4xf32>) -> !rows {
  %w = pd_op.constant dense<DRAWN> : tensor<4x4xf32>
  %y = pd_op.fused -> !rows {
    %0 = pd_op.matmul %x, %w : (!rows, !square) -> !rows
    %1 = pd_op.add %b, %0 : (tensor<4xf32>, !rows) -> !rows
    %2 = pd_op.relu %1 : (!rows) -> !rows
    %3 = pd_op.sigmoid %2 : (!rows) -> !rows
    %4 = pd_op.tanh %3 : (!rows) -> !rows
    %6 = pd_op.gelu %4 {approximate = true} : (!rows) -> !rows
    %7 = pd_op.hardswish %6 : (!rows) -> !rows
    %8 = pd_op.hardsigmoid %7 {slope = 0.25, offset = 0.75} : (!rows) -> !rows
    pd_op.yield %8 : !rows
  }
  return %y : !rows
}

// CHECK-LABEL: func @constant_scalars
//       CHECK:   onednn.matmul ins({{[^)]*}}) post_ops [
//  CHECK-SAME:     #onednn.eltwise<linear, 2.000000e+00, 0.000000e+00>,
//  CHECK-SAME:     #onednn.eltwise<linear, 1.000000e+00, 3.000000e+00>,
//  CHECK-SAME:     #onednn.eltwise<linear, 1.000000e+00, -3.000000e+00>,
//  CHECK-SAME:     #onednn.eltwise<linear, -1.000000e+00, 3.000000e+00>,
//  CHECK-SAME:     #onednn.eltwise<linear, 2.000000e+00, 0.000000e+00>,
//  CHECK-SAME:     #onednn.eltwise<linear, 1.000000e+00, 5.000000e+00>,
//  CHECK-SAME:     #onednn.eltwise<linear, 1.000000e+00, 5.000000e+00>,
//  CHECK-SAME:     #onednn.eltwise<linear, 2.000000e+00, 0.000000e+00>,
//  CHECK-SAME:     #onednn.binary<div>] with(%{{.+}} : tensor<1x1xf32>)
func.func @constant_scalars(%x: !rows, %w: !square) -> !rows {
  %two = pd_op.constant dense<2.0> : !scalar
  %three = pd_op.constant dense<3.0> : !scalar
  %y = pd_op.fused -> !rows {
    %0 = pd_op.matmul %x, %w : (!rows, !square) -> !rows
    %1 = pd_op.multiply %two, %0 : (!scalar, !rows) -> !rows
    %2 = pd_op.add %1, %three : (!rows, !scalar) -> !rows
    %3 = pd_op.subtract %2, %three : (!rows, !scalar) -> !rows
    %4 = pd_op.subtract %three, %3 : (!scalar, !rows) -> !rows
    %5 = pd_op.scale %4, %two {bias = 5.0} : (!rows, !scalar) -> !rows
    %6 = pd_op.scale %5, %two {bias = 5.0, bias_after_scale = false}
        : (!rows, !scalar) -> !rows
    %7 = pd_op.divide %6, %three : (!rows, !scalar) -> !rows
    pd_op.yield %7 : !rows
  }
  return %y : !rows
}

// CHECK-LABEL: func @operand_order
//       CHECK:   %[[Y:.+]] = onednn.matmul ins({{[^)]*}}) post_ops [#onednn.binary<sub>,
//  CHECK-SAME:     #onednn.eltwise<linear, -1.000000e+00, 0.000000e+00>, #onednn.binary<add>,
//  CHECK-SAME:     #onednn.binary<mul>, #onednn.binary<div>]
//  CHECK-SAME:     with(%arg0, %arg2, %arg3, %arg0 :
//       CHECK:   %[[Z:.+]] = onednn.binary div ins(%arg0, %[[Y]] :
//  CHECK-NEXT:   pd_op.relu %[[Z]]
func.func @operand_order(%x: !rows, %w: !square, %row: tensor<1x4xf32>,
                         %one: tensor<1x1xf32>) -> !rows {
  %y = pd_op.fused -> !rows {
    %0 = pd_op.matmul %x, %w : (!rows, !square) -> !rows
    %1 = pd_op.subtract %0, %x : (!rows, !rows) -> !rows
    %2 = pd_op.subtract %row, %1 : (tensor<1x4xf32>, !rows) -> !rows
    %3 = pd_op.multiply %one, %2 : (tensor<1x1xf32>, !rows) -> !rows
    %4 = pd_op.divide %3, %x : (!rows, !rows) -> !rows
    %5 = pd_op.divide %x, %4 : (!rows, !rows) -> !rows
    %6 = pd_op.relu %5 : (!rows) -> !rows
    pd_op.yield %6 : !rows
  }
  return %y : !rows
}

!nchw = tensor<?x2x5x6xf32>
!filter = tensor<2x2x1x1xf32>

// CHECK-LABEL: func @operands_follow_the_layout
//       CHECK:   %[[BIAS:.+]] = pd_op.constant dense<[1.000000e+00, 2.000000e+00]>
//       CHECK:   %[[GAIN:.+]] = pd_op.reshape %arg1, {{.*}} -> tensor<1x1x1x2xf32>
//       CHECK:   %[[SKIP:.+]] = pd_op.transpose %arg0 {perm = [0, 2, 3, 1]}
//       CHECK:   %[[Y:.+]] = onednn.convolution {{.*}} bias(%[[BIAS]] : tensor<2xf32>)
//  CHECK-SAME:     post_ops [#onednn.binary<mul>, #onednn.binary<add>]
//  CHECK-SAME:     with(%[[GAIN]], %[[SKIP]] :
//  CHECK-NEXT:   %[[Z:.+]] = pd_op.transpose %[[Y]] {perm = [0, 3, 1, 2]}
//       CHECK:   onednn.binary add ins(%[[Z]], %arg2 :
func.func @operands_follow_the_layout(%x: !nchw, %gain: tensor<2x1x1xf32>,
                                      %columns: tensor<6xf32>) -> !nchw {
  %w = pd_op.constant dense<DRAWN> : tensor<2x2x1x1xf32>
  %bias = pd_op.constant dense<[[[[1.0]], [[2.0]]]]> : tensor<1x2x1x1xf32>
  %y = pd_op.fused -> !nchw {
    %0 = pd_op.conv2d %x, %w : (!nchw, !filter) -> !nchw
    %1 = pd_op.add %0, %bias : (!nchw, tensor<1x2x1x1xf32>) -> !nchw
    %2 = pd_op.multiply %1, %gain : (!nchw, tensor<2x1x1xf32>) -> !nchw
    %3 = pd_op.add %2, %x : (!nchw, !nchw) -> !nchw
    %4 = pd_op.add %3, %columns : (!nchw, tensor<6xf32>) -> !nchw
    pd_op.yield %4 : !nchw
  }
  return %y : !nchw
}

!image = tensor<1x2x5x6xf32>

// CHECK-LABEL: func @full_size_of_a_lower_rank
//       CHECK:   %[[MOVED:.+]] = pd_op.transpose %arg2 {perm = [1, 2, 0]}
//       CHECK:   %[[SKIP:.+]] = pd_op.reshape %[[MOVED]], {{.*}} -> tensor<1x5x6x2xf32>
//       CHECK:   post_ops [#onednn.binary<add>] with(%[[SKIP]] :
func.func @full_size_of_a_lower_rank(%x: !image, %w: !filter, %skip: tensor<2x5x6xf32>)
    -> !image {
  %y = pd_op.fused -> !image {
    %0 = pd_op.conv2d %x, %w : (!image, !filter) -> !image
    %1 = pd_op.add %0, %skip : (!image, tensor<2x5x6xf32>) -> !image
    pd_op.yield %1 : !image
  }
  return %y : !image
}

!nhwc = tensor<3x5x6x2xf32>

// CHECK-LABEL: func @a_gate_for_each_image_is_not_per_channel
//       CHECK:   %[[Y:.+]] = onednn.convolution {{.*}} groups 1 outs
//       CHECK:   onednn.binary mul ins(%[[Y]], %arg2 :
func.func @a_gate_for_each_image_is_not_per_channel(
    %x: !nhwc, %w: !filter, %gate: tensor<3x1x1x2xf32>) -> !nhwc {
  %y = pd_op.fused -> !nhwc {
    %0 = pd_op.conv2d %x, %w {data_format = "NHWC"} : (!nhwc, !filter) -> !nhwc
    %1 = pd_op.multiply %0, %gate : (!nhwc, tensor<3x1x1x2xf32>) -> !nhwc
    pd_op.yield %1 : !nhwc
  }
  return %y : !nhwc
}

// CHECK-LABEL: func @an_operand_that_may_broadcast_is_stretched
//       CHECK:   %[[FULL:.+]] = pd_op.stretch %arg2
//       CHECK:   post_ops [#onednn.binary<add>] with(%[[FULL]] : tensor<4x4xf32>)
func.func @an_operand_that_may_broadcast_is_stretched(%x: !square, %w: !square,
                                                      %other: !rows) -> !square {
  %y = pd_op.fused -> !square {
    %0 = pd_op.matmul %x, %w : (!square, !square) -> !square
    %1 = pd_op.add %0, %other : (!square, !rows) -> !square
    pd_op.yield %1 : !square
  }
  return %y : !square
}

// CHECK-LABEL: func @ops_that_end_the_epilogue
func.func @ops_that_end_the_epilogue(%x: !rows, %w: !square, %factor: !scalar)
    -> (!rows, !rows, !rows, !rows, !rows) {
  // CHECK: %[[A:.+]] = onednn.matmul ins({{[^)]*}}) outs
  // CHECK-NEXT: pd_op.maximum %[[A]], %arg0
  %losesNaN = pd_op.fused -> !rows {
    %0 = pd_op.matmul %x, %w : (!rows, !square) -> !rows
    %1 = pd_op.maximum %0, %x : (!rows, !rows) -> !rows
    pd_op.yield %1 : !rows
  }
  // CHECK: %[[B:.+]] = onednn.matmul ins({{[^)]*}}) outs
  // CHECK: onednn.binary mul ins(%[[B]], %[[B]] :
  %usedTwice = pd_op.fused -> !rows {
    %0 = pd_op.matmul %x, %w : (!rows, !square) -> !rows
    %1 = pd_op.multiply %0, %0 : (!rows, !rows) -> !rows
    pd_op.yield %1 : !rows
  }
  // CHECK: %[[C:.+]] = onednn.matmul ins({{[^)]*}}) outs
  // CHECK-NEXT: pd_op.scale %[[C]], %arg2
  %notConstant = pd_op.fused -> !rows {
    %0 = pd_op.matmul %x, %w : (!rows, !square) -> !rows
    %1 = pd_op.scale %0, %factor : (!rows, !scalar) -> !rows
    pd_op.yield %1 : !rows
  }
  // CHECK: onednn.matmul ins({{[^)]*}}) post_ops [#onednn.eltwise<relu>]
  %bare = pd_op.matmul %x, %w : (!rows, !square) -> !rows
  %notFused = pd_op.relu %bare : (!rows) -> !rows
  // CHECK: %[[D:.+]] = onednn.matmul ins({{[^)]*}}) outs
  // CHECK-NEXT: pd_op.exp %[[D]]
  %noPostOp = pd_op.fused -> !rows {
    %0 = pd_op.matmul %x, %w : (!rows, !square) -> !rows
    %1 = pd_op.exp %0 : (!rows) -> !rows
    pd_op.yield %1 : !rows
  }
  return %losesNaN, %usedTwice, %notConstant, %notFused, %noPostOp
      : !rows, !rows, !rows, !rows, !rows
}

// CHECK-LABEL: func @a_sum_that_may_be_exact_does_not_start_from_its_bias
//       CHECK:   onednn.matmul ins({{[^)]*}}) post_ops [#onednn.binary<add>]
func.func @a_sum_that_may_be_exact_does_not_start_from_its_bias(
    %x: !rows, %w: !square, %b: tensor<4xf32>) -> !rows {
  %y = pd_op.fused -> !rows {
    %0 = pd_op.matmul %x, %w : (!rows, !square) -> !rows
    %1 = pd_op.add %0, %b : (!rows, tensor<4xf32>) -> !rows
    pd_op.yield %1 : !rows
  }
  return %y : !rows
}
