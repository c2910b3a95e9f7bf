// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @sequence(%x: tensor<1x2x3xf32>, %a: tensor<1x3x1xf32>) {
  // expected-error @+1 {{needs 'x' to have rank 4 or 5}}
  %0 = pd_op.grid_sample %x, %a
      : (tensor<1x2x3xf32>, tensor<1x3x1xf32>) -> tensor<?x?x?xf32>
  return
}

// -----

func.func @missing_grid(%x: tensor<2x6x4x4xf32>, %a: tensor<1x3x3x2xf32>) {
  // expected-error @+1 {{needs a grid for each image}}
  %0 = pd_op.grid_sample %x, %a
      : (tensor<2x6x4x4xf32>, tensor<1x3x3x2xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @three_coordinates(%x: tensor<1x6x4x4xf32>, %a: tensor<1x3x3x3xf32>) {
  // expected-error @+1 {{needs a coordinate for each spatial axis}}
  %0 = pd_op.grid_sample %x, %a
      : (tensor<1x6x4x4xf32>, tensor<1x3x3x3xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @no_pixels(%x: tensor<1x6x0x4xf32>, %a: tensor<1x3x3x2xf32>) {
  // expected-error @+1 {{has an empty input}}
  %0 = pd_op.grid_sample %x, %a
      : (tensor<1x6x0x4xf32>, tensor<1x3x3x2xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @unknown_mode(%x: tensor<1x6x4x4xf32>, %a: tensor<1x3x3x2xf32>) {
  // expected-error @+1 {{attribute 'mode' failed to satisfy constraint}}
  %0 = pd_op.grid_sample %x, %a {mode = "bicubic"}
      : (tensor<1x6x4x4xf32>, tensor<1x3x3x2xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @short_shape(%x: tensor<1x2x3xf32>) {
  %a = pd_op.constant dense<[4, 4]> : tensor<2xi64>
  // expected-error @+1 {{needs four or five items in 'output_shape'}}
  %0 = pd_op.affine_grid %x, %a
      : (tensor<1x2x3xf32>, tensor<2xi64>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @square_matrix(%x: tensor<1x3x3xf32>) {
  %a = pd_op.constant dense<[1, 1, 4, 4]> : tensor<4xi64>
  // expected-error @+1 {{needs matrices of 2x3 for images, or 3x4 for volumes}}
  %0 = pd_op.affine_grid %x, %a
      : (tensor<1x3x3xf32>, tensor<4xi64>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @negative_extent(%x: tensor<1x2x3xf32>) {
  %a = pd_op.constant dense<[1, 1, -4, 4]> : tensor<4xi64>
  // expected-error @+1 {{has a negative extent}}
  %0 = pd_op.affine_grid %x, %a
      : (tensor<1x2x3xf32>, tensor<4xi64>) -> tensor<?x?x?x?xf32>
  return
}
