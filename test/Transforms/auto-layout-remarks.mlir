// RUN: pd-opt %s --pd-auto-layout=remarks --verify-diagnostics

!image = tensor<1x2x3x5xf32>
!filter = tensor<2x2x1x1xf32>

func.func @signature(%x: !image, %w: !filter) -> !image {
  // expected-remark @+2 {{transpose of [1, 2, 3, 5] to NHWC remains: the function's argument keeps its layout}}
  // expected-remark @+1 {{transpose of [1, 3, 5, 2] to NCHW remains: the function's result keeps its layout}}
  %0 = pd_op.conv2d %x, %w : (!image, !filter) -> !image
  return %0 : !image
}

func.func @ops(%x: !image, %w: tensor<2x2x3x5xf32>) -> tensor<2xf32> {
  %0 = pd_op.relu %x : (!image) -> !image
  // expected-remark @+2 {{to NHWC remains: changing the layout of 'pd_op.relu' would not move fewer bytes}}
  // expected-remark @+1 {{to NCHW remains: 'pd_op.flatten' cannot change its layout (it moves no data)}}
  %1 = pd_op.conv2d %0, %w : (!image, tensor<2x2x3x5xf32>) -> tensor<1x2x1x1xf32>
  %2 = pd_op.flatten %1 : (tensor<1x2x1x1xf32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}

func.func @matrix(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  // expected-remark @+1 {{transpose of [2, 3] remains: it is more than a change of layout}}
  %0 = pd_op.transpose %x {perm = [1, 0]} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}
