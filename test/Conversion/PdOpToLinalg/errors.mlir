// RUN: pd-opt %s --convert-pd-to-linalg --split-input-file --verify-diagnostics

func.func @groups(%x: tensor<1x?x4x4xf32>, %w: tensor<?x?x1x1xf32>) -> tensor<1x?x4x4xf32> {
  // expected-error @+1 {{a grouped convolution needs static channel counts}}
  %0 = pd_op.conv2d %x, %w {groups = 2} : (tensor<1x?x4x4xf32>, tensor<?x?x1x1xf32>) -> tensor<1x?x4x4xf32>
  return %0 : tensor<1x?x4x4xf32>
}

// -----

func.func @taps(%x: tensor<1x2x4x4xf32>, %w: tensor<2x2x?x?xf32>) -> tensor<1x2x?x?xf32> {
  %size = pd_op.full_int_array {value = [], dtype = i64} : tensor<0xi64>
  // expected-error @+1 {{needs a filter of static height and width}}
  %0 = pd_op.conv2d_transpose %x, %w, %size
      : (tensor<1x2x4x4xf32>, tensor<2x2x?x?xf32>, tensor<0xi64>) -> tensor<1x2x?x?xf32>
  return %0 : tensor<1x2x?x?xf32>
}
