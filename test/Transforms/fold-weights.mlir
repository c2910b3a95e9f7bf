// RUN: pd-opt %s --pd-fold-weights | FileCheck %s

!image = tensor<?x2x4x4xf32>
!filter = tensor<2x2x1x1xf32>
!channels = tensor<2x1x1xf32>
!rows = tensor<?x2xf32>
!scalar = tensor<f32>

// CHECK-LABEL: @batch_norm
// CHECK-NEXT: %[[W:.*]] = pd_op.constant dense<{{\[+}}2.2{{0*}}e+00]], {{\[+}}4.2{{0*}}e+00]]], {{\[+}}1.24{{0*}}e+01]], {{\[+}}1.64{{0*}}e+01]]]]>
// CHECK-NEXT: %[[CONV:.*]] = pd_op.conv2d %arg0, %[[W]]
// CHECK-NEXT: %[[B:.*]] = pd_op.constant dense<{{\[+}}8.0{{0*}}e+00]], {{\[+}}2.0{{0*}}e+00]]]]> : tensor<1x2x1x1xf32>
// CHECK-NEXT: %[[OUT:.*]] = pd_op.add %[[CONV]], %[[B]]
// CHECK-NEXT: return %[[OUT]]
func.func @batch_norm(%x: !image) -> !image {
  %w = pd_op.constant dense<[[[[1.1]], [[2.1]]], [[[3.1]], [[4.1]]]]> : !filter
  %mean = pd_op.constant dense<[[[1.0]], [[2.0]]]> : !channels
  %k = pd_op.constant dense<[[[2.0]], [[4.0]]]> : !channels
  %b = pd_op.constant dense<10.0> : !scalar
  %0 = pd_op.conv2d %x, %w : (!image, !filter) -> !image
  %1 = pd_op.subtract %0, %mean : (!image, !channels) -> !image
  %2 = pd_op.multiply %k, %1 : (!channels, !image) -> !image
  %3 = pd_op.add %2, %b : (!image, !scalar) -> !image
  return %3 : !image
}

// CHECK-LABEL: @matmul_scales_columns
// CHECK-NEXT: %[[W:.*]] = pd_op.constant dense<{{\[+}}-5.5{{0*}}e-01, -2.625{{0*}}e-01], [-1.55{{0*}}e+00, -5.125{{0*}}e-01]]>
// CHECK-NEXT: %[[OUT:.*]] = pd_op.matmul %arg0, %[[W]]
// CHECK-NEXT: return %[[OUT]]
func.func @matmul_scales_columns(%x: !rows) -> !rows {
  %w = pd_op.constant dense<[[1.1, 2.1], [3.1, 4.1]]> : tensor<2x2xf32>
  %divisor = pd_op.constant dense<[2.0, 8.0]> : tensor<2xf32>
  %zero = pd_op.constant dense<0.0> : !scalar
  %0 = pd_op.matmul %x, %w : (!rows, tensor<2x2xf32>) -> !rows
  %1 = pd_op.divide %0, %divisor : (!rows, tensor<2xf32>) -> !rows
  %2 = pd_op.subtract %zero, %1 : (!scalar, !rows) -> !rows
  return %2 : !rows
}

// CHECK-LABEL: @not_foldable
// CHECK: %[[W:.*]] = pd_op.constant dense<{{\[+}}1.1
// CHECK: pd_op.conv2d %arg0, %[[W]]
// CHECK-NEXT: pd_op.multiply
// CHECK-NEXT: pd_op.conv2d %{{.*}}, %[[W]]
// CHECK-NEXT: pd_op.multiply
// CHECK-NEXT: pd_op.conv2d %{{.*}}, %[[W]]
// CHECK-NEXT: pd_op.divide
// CHECK-NEXT: pd_op.conv2d %{{.*}}, %arg1
// CHECK-NEXT: pd_op.multiply
// CHECK-NEXT: pd_op.conv2d %{{.*}}, %[[W]]
// CHECK-NEXT: pd_op.multiply
func.func @not_foldable(%x: !image, %computed: !filter) -> (!image, !image) {
  %w = pd_op.constant dense<[[[[1.1]], [[2.1]]], [[[3.1]], [[4.1]]]]> : !filter
  %two = pd_op.constant dense<2.0> : !scalar
  %infinity = pd_op.constant dense<0x7F800000> : !scalar
  %columns = pd_op.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %0 = pd_op.conv2d %x, %w : (!image, !filter) -> !image
  %1 = pd_op.multiply %0, %infinity : (!image, !scalar) -> !image
  %2 = pd_op.conv2d %1, %w : (!image, !filter) -> !image
  %3 = pd_op.multiply %2, %columns : (!image, tensor<4xf32>) -> !image
  %4 = pd_op.conv2d %3, %w : (!image, !filter) -> !image
  %5 = pd_op.divide %two, %4 : (!scalar, !image) -> !image
  %6 = pd_op.conv2d %5, %computed : (!image, !filter) -> !image
  %7 = pd_op.multiply %6, %two : (!image, !scalar) -> !image
  %shared = pd_op.conv2d %7, %w : (!image, !filter) -> !image
  %8 = pd_op.multiply %shared, %two : (!image, !scalar) -> !image
  return %8, %shared : !image, !image
}

// One channel counts, and the other has a single product. Either can be exact.
// CHECK-LABEL: @exact_sums
// CHECK: pd_op.matmul
// CHECK-NEXT: pd_op.divide
// CHECK: pd_op.matmul
// CHECK-NEXT: pd_op.divide
func.func @exact_sums(%x: !rows) -> !rows {
  %counts = pd_op.constant dense<[[1.1, 1.0], [3.1, 0.25]]> : tensor<2x2xf32>
  %single = pd_op.constant dense<[[1.1, 0.0], [3.1, 4.1]]> : tensor<2x2xf32>
  %nine = pd_op.constant dense<9.0> : !scalar
  %0 = pd_op.matmul %x, %counts : (!rows, tensor<2x2xf32>) -> !rows
  %1 = pd_op.divide %0, %nine : (!rows, !scalar) -> !rows
  %2 = pd_op.matmul %1, %single : (!rows, tensor<2x2xf32>) -> !rows
  %3 = pd_op.divide %2, %nine : (!rows, !scalar) -> !rows
  return %3 : !rows
}

// CHECK-LABEL: @dead_channel
// CHECK: %[[OUT:.*]] = pd_op.matmul
// CHECK-NEXT: return %[[OUT]]
func.func @dead_channel(%x: !rows) -> !rows {
  %w = pd_op.constant dense<[[1.1, 1.0e-42], [3.1, 0.0]]> : tensor<2x2xf32>
  %nine = pd_op.constant dense<9.0> : !scalar
  %0 = pd_op.matmul %x, %w : (!rows, tensor<2x2xf32>) -> !rows
  %1 = pd_op.multiply %0, %nine : (!rows, !scalar) -> !rows
  return %1 : !rows
}

// CHECK-LABEL: @no_sum
// CHECK: pd_op.divide
// CHECK-NEXT: pd_op.multiply
// CHECK-NEXT: pd_op.multiply
func.func @no_sum(%x: !rows) -> !rows {
  %three = pd_op.constant dense<3.0> : !scalar
  %0 = pd_op.divide %x, %three : (!rows, !scalar) -> !rows
  %1 = pd_op.multiply %0, %three : (!rows, !scalar) -> !rows
  %2 = pd_op.multiply %1, %three : (!rows, !scalar) -> !rows
  return %2 : !rows
}

// CHECK-LABEL: @would_leave_the_range
// CHECK: pd_op.matmul
// CHECK-NEXT: pd_op.multiply
// CHECK-NEXT: return
func.func @would_leave_the_range(%x: !rows) -> !rows {
  %w = pd_op.constant dense<[[1.1, 2.1], [3.1, 4.1]]> : tensor<2x2xf32>
  %huge = pd_op.constant dense<1.0e30> : !scalar
  %0 = pd_op.matmul %x, %w : (!rows, tensor<2x2xf32>) -> !rows
  %1 = pd_op.multiply %0, %huge : (!rows, !scalar) -> !rows
  %2 = pd_op.multiply %1, %huge : (!rows, !scalar) -> !rows
  return %2 : !rows
}

// CHECK-LABEL: @residual_gate
// CHECK: %[[X:.*]] = pd_op.conv2d
// CHECK-NEXT: %[[ONE:.*]] = pd_op.constant dense<1.0
// CHECK-NEXT: %[[GATE:.*]] = pd_op.add %arg1, %[[ONE]]
// CHECK-NEXT: %[[OUT:.*]] = pd_op.multiply %[[X]], %[[GATE]]
// CHECK-NEXT: return %[[OUT]]
func.func @residual_gate(%input: !image, %gate: !channels) -> !image {
  %w = pd_op.constant dense<[[[[1.1]], [[2.1]]], [[[3.1]], [[4.1]]]]> : !filter
  %x = pd_op.conv2d %input, %w : (!image, !filter) -> !image
  %0 = pd_op.multiply %gate, %x : (!channels, !image) -> !image
  %1 = pd_op.add %x, %0 : (!image, !image) -> !image
  return %1 : !image
}

// CHECK-LABEL: @gate_on_an_exact_value
// CHECK-NEXT: pd_op.multiply
// CHECK-NEXT: pd_op.add
func.func @gate_on_an_exact_value(%x: !image, %gate: !channels) -> !image {
  %0 = pd_op.multiply %gate, %x : (!channels, !image) -> !image
  %1 = pd_op.add %x, %0 : (!image, !image) -> !image
  return %1 : !image
}

// CHECK-LABEL: @gate_is_not_smaller
// CHECK: pd_op.multiply
// CHECK-NEXT: pd_op.add
func.func @gate_is_not_smaller(%input: !image, %gate: !image) -> !image {
  %w = pd_op.constant dense<[[[[1.1]], [[2.1]]], [[[3.1]], [[4.1]]]]> : !filter
  %x = pd_op.conv2d %input, %w : (!image, !filter) -> !image
  %0 = pd_op.multiply %x, %gate : (!image, !image) -> !image
  %1 = pd_op.add %0, %x : (!image, !image) -> !image
  return %1 : !image
}
