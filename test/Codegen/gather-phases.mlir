// RUN: pd-opt %s --convert-pd-to-linalg --pd-gather-phases | FileCheck %s

!filter = tensor<1x2x1x2xf32>

// The filter's columns go by tap, and then by output channel.
// CHECK-LABEL: func @without_overlap
// CHECK: arith.constant dense<{{\[\[}}1.0{{.*}}, 3.0{{.*}}, 2.0{{.*}}, 4.0{{.*}}]]> : tensor<1x4xf32>
// CHECK: doc = "products of conv2d_transpose{{.*}} : tensor<1x3x5x4xf32>)
// CHECK: doc = "result of conv2d_transpose{{.*}} : tensor<1x3x10x2xf32>)
func.func @without_overlap(%x: tensor<1x3x5x1xf32>) -> tensor<1x3x10x2xf32> {
  %w = pd_op.constant dense<[[[[1.0, 2.0]], [[3.0, 4.0]]]]> : !filter
  %size = pd_op.full_int_array {value = [], dtype = i64} : tensor<0xi64>
  %0 = pd_op.conv2d_transpose %x, %w, %size {strides = [1, 2], data_format = "NHWC"}
      : (tensor<1x3x5x1xf32>, !filter, tensor<0xi64>) -> tensor<1x3x10x2xf32>
  return %0 : tensor<1x3x10x2xf32>
}

// CHECK-LABEL: func @with_overlap
// CHECK-NOT: products of
func.func @with_overlap(%x: tensor<1x3x5x1xf32>) -> tensor<1x3x6x2xf32> {
  %w = pd_op.constant dense<[[[[1.0, 2.0]], [[3.0, 4.0]]]]> : !filter
  %size = pd_op.full_int_array {value = [], dtype = i64} : tensor<0xi64>
  %0 = pd_op.conv2d_transpose %x, %w, %size {data_format = "NHWC"}
      : (tensor<1x3x5x1xf32>, !filter, tensor<0xi64>) -> tensor<1x3x6x2xf32>
  return %0 : tensor<1x3x6x2xf32>
}
