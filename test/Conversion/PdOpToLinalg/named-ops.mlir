// RUN: pd-opt %s --convert-pd-to-linalg | mlir-opt | FileCheck %s --check-prefixes=CHECK,PLAIN
// RUN: pd-opt %s --convert-pd-to-linalg=for-kernels | FileCheck %s --check-prefixes=CHECK,KERNELS

!image = tensor<?x4x?x?xf32>
!pixels = tensor<?x?x?x4xf32>
!list = tensor<2xi64>

// CHECK-LABEL: @convolutions
// CHECK: linalg.fill
// CHECK: linalg.conv_2d_nchw_fchw {dilations = dense<1> {{.*}} strides = dense<[2, 1]>
// CHECK: linalg.depthwise_conv_2d_nchw_chw
// PLAIN: linalg.conv_2d_ngchw_gfchw
// KERNELS: linalg.generic {doc = "conv2d"
func.func @convolutions(%x: !image, %dense: tensor<4x4x3x3xf32>, %each: tensor<4x1x3x3xf32>,
                        %halves: tensor<4x2x3x3xf32>) -> !image {
  %0 = pd_op.conv2d %x, %dense {strides = [2, 1]} : (!image, tensor<4x4x3x3xf32>) -> !image
  %1 = pd_op.depthwise_conv2d %0, %each {groups = 4} : (!image, tensor<4x1x3x3xf32>) -> !image
  %2 = pd_op.conv2d %1, %halves {groups = 2} : (!image, tensor<4x2x3x3xf32>) -> !image
  return %2 : !image
}

// CHECK-LABEL: @channels_last
// CHECK: linalg.transpose {{.*}} permutation = [2, 3, 1, 0]
// CHECK: linalg.conv_2d_nhwc_hwcf
// KERNELS-SAME: kernel.label = "conv2d"
func.func @channels_last(%x: !pixels, %w: tensor<4x4x3x3xf32>) -> !pixels {
  %0 = pd_op.conv2d %x, %w {data_format = "NHWC"} : (!pixels, tensor<4x4x3x3xf32>) -> !pixels
  return %0 : !pixels
}

// The filter's columns go by tap, and then by output channel.
// CHECK-LABEL: @transposed_without_overlap
// CHECK: arith.constant dense<{{\[+}}1.0{{.*}}, 3.0{{.*}}, 2.0{{.*}}, 4.0{{.*}}> : tensor<1x1x1x4xf32>
// CHECK: linalg.conv_2d_nhwc_hwcf {{.*}} -> tensor<1x3x5x4xf32>
// CHECK: linalg.generic {{.*}} : tensor<1x3x10x2xf32>)
func.func @transposed_without_overlap(%x: tensor<1x3x5x1xf32>) -> tensor<1x3x10x2xf32> {
  %w = pd_op.constant dense<[[[[1.0, 2.0]], [[3.0, 4.0]]]]> : tensor<1x2x1x2xf32>
  %size = pd_op.full_int_array {value = [], dtype = i64} : tensor<0xi64>
  %0 = pd_op.conv2d_transpose %x, %w, %size {strides = [1, 2], data_format = "NHWC"}
      : (tensor<1x3x5x1xf32>, tensor<1x2x1x2xf32>, tensor<0xi64>) -> tensor<1x3x10x2xf32>
  return %0 : tensor<1x3x10x2xf32>
}

// CHECK-LABEL: @products
// CHECK: linalg.matmul
// CHECK: linalg.transpose
// CHECK: linalg.batch_matmul
// PLAIN: tensor.reshape
// PLAIN: linalg.matmul
// KERNELS: linalg.generic {doc = "matmul"
func.func @products(%w: tensor<8x8xf32>, %x: tensor<2x?x8xf32>, %y: tensor<2x8x8xf32>) -> tensor<2x?x8xf32> {
  %0 = pd_op.matmul %w, %w : (tensor<8x8xf32>, tensor<8x8xf32>) -> tensor<8x8xf32>
  %1 = pd_op.matmul %x, %y {transpose_y = true} : (tensor<2x?x8xf32>, tensor<2x8x8xf32>) -> tensor<2x?x8xf32>
  %2 = pd_op.matmul %1, %0 : (tensor<2x?x8xf32>, tensor<8x8xf32>) -> tensor<2x?x8xf32>
  return %2 : tensor<2x?x8xf32>
}

// CHECK-LABEL: @pooling
// CHECK: linalg.pooling_nchw_sum
// PLAIN: linalg.pooling_nchw_max
// KERNELS-NOT: linalg.pooling_nchw_max
func.func @pooling(%x: !image) -> !image {
  %window = pd_op.full_int_array {value = [2, 2], dtype = i64} : !list
  %0 = pd_op.pool2d %x, %window {pooling_type = "avg"} : (!image, !list) -> !image
  %1 = pd_op.pool2d %0, %window {pooling_type = "max"} : (!image, !list) -> !image
  return %1 : !image
}

// CHECK-LABEL: @reductions
// CHECK: linalg.reduce {{.*}} dimensions = [1]
// PLAIN: linalg.reduce {{.*}} dimensions = [1]
// KERNELS: linalg.generic {doc = "max"
func.func @reductions(%x: tensor<?x?x?xf32>) -> tensor<?x1xf32> {
  %axis = pd_op.full_int_array {value = [1], dtype = i64} : tensor<1xi64>
  %0 = pd_op.sum %x, %axis : (tensor<?x?x?xf32>, tensor<1xi64>) -> tensor<?x?xf32>
  %1 = pd_op.max %0, %axis {keepdim = true} : (tensor<?x?xf32>, tensor<1xi64>) -> tensor<?x1xf32>
  return %1 : tensor<?x1xf32>
}
