// RUN: pd-opt %s --convert-pd-to-linalg --split-input-file --verify-diagnostics

func.func @groups(%x: tensor<1x?x4x4xf32>, %w: tensor<?x?x1x1xf32>) -> tensor<1x?x4x4xf32> {
  // expected-error @+2 {{a grouped convolution needs static channel counts}}
  // expected-error @+1 {{failed to legalize}}
  %0 = pd_op.conv2d %x, %w {groups = 2} : (tensor<1x?x4x4xf32>, tensor<?x?x1x1xf32>) -> tensor<1x?x4x4xf32>
  return %0 : tensor<1x?x4x4xf32>
}

// -----

func.func @taps(%x: tensor<1x2x4x4xf32>, %w: tensor<2x2x?x?xf32>) -> tensor<1x2x?x?xf32> {
  %size = pd_op.full_int_array {value = [], dtype = i64} : tensor<0xi64>
  // expected-error @+2 {{needs a filter of static height and width}}
  // expected-error @+1 {{failed to legalize}}
  %0 = pd_op.conv2d_transpose %x, %w, %size
      : (tensor<1x2x4x4xf32>, tensor<2x2x?x?xf32>, tensor<0xi64>) -> tensor<1x2x?x?xf32>
  return %0 : tensor<1x2x?x?xf32>
}

// -----

func.func @random(%shape: tensor<1xi64>, %bound: tensor<1xf32>) -> tensor<?xf32> {
  // expected-error @+2 {{has no seed, and upstream's dialects have no source of random numbers}}
  // expected-error @+1 {{failed to legalize}}
  %0 = pd_op.uniform %shape, %bound, %bound {dtype = f32}
      : (tensor<1xi64>, tensor<1xf32>, tensor<1xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
