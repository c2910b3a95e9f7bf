// RUN: pd-opt %s --pd-auto-layout="policy=paddle remarks" --verify-diagnostics | FileCheck %s
// RUN: pd-opt %s --pd-auto-layout | FileCheck %s --check-prefix=CPU
// RUN: not pd-opt %s --pd-auto-layout=policy=gpu 2>&1 | FileCheck %s --check-prefix=UNKNOWN

// UNKNOWN: Cannot find option named 'gpu'

!image = tensor<1x16x16x16xf32>
!filter = tensor<16x16x1x1xf32>

// CHECK-LABEL: @between_convolutions
// CHECK: pd_op.pool2d
// CHECK-NOT: NHWC
// CHECK-SAME: pooling_type
// CPU-LABEL: @between_convolutions
// CPU: pd_op.pool2d {{.*}} "NHWC"
func.func @between_convolutions(%x: !image, %w: !filter) -> !image {
  %window = pd_op.constant dense<5> : tensor<2xi64>
  // expected-remark @+2 {{to NHWC remains: the function's argument keeps its layout}}
  // expected-remark @+1 {{to NCHW remains: 'pd_op.pool2d' prefers NCHW}}
  %0 = pd_op.conv2d %x, %w : (!image, !filter) -> !image
  %1 = pd_op.pool2d %0, %window {pooling_type = "max", paddings = [2, 2]}
      : (!image, tensor<2xi64>) -> !image
  // expected-remark @+2 {{to NHWC remains: 'pd_op.pool2d' prefers NCHW}}
  // expected-remark @+1 {{to NCHW remains: the function's result keeps its layout}}
  %2 = pd_op.conv2d %1, %w : (!image, !filter) -> !image
  return %2 : !image
}

// CHECK-LABEL: @exported_as_nhwc
// CHECK-NOT: pd_op.transpose
func.func @exported_as_nhwc(%x: !image) -> !image {
  %window = pd_op.constant dense<5> : tensor<2xi64>
  %0 = pd_op.pool2d %x, %window {pooling_type = "max", paddings = [2, 2], data_format = "NHWC"}
      : (!image, tensor<2xi64>) -> !image
  return %0 : !image
}

// The preference keeps a transpose that would otherwise go.
// CPU-LABEL: @global_pooling_of_few_channels
// CPU: %[[BACK:.*]] = pd_op.transpose %{{.*}} {perm = [0, 3, 1, 2]} : (tensor<1x?x?x3xf32>)
// CPU: pd_op.pool2d %[[BACK]]
// CHECK-LABEL: @global_pooling_of_few_channels
func.func @global_pooling_of_few_channels(%x: tensor<1x?x?x3xf32>) -> tensor<1x3x1x1xf32> {
  %size = pd_op.constant dense<1> : tensor<2xi64>
  // expected-remark @+1 {{to NCHW remains: 'pd_op.pool2d' prefers NCHW}}
  %0 = pd_op.transpose %x {perm = [0, 3, 1, 2]} : (tensor<1x?x?x3xf32>) -> tensor<1x3x?x?xf32>
  %1 = pd_op.pool2d %0, %size {pooling_type = "avg", adaptive = true}
      : (tensor<1x3x?x?xf32>, tensor<2xi64>) -> tensor<1x3x1x1xf32>
  return %1 : tensor<1x3x1x1xf32>
}
