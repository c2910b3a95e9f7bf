// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @odd_paddings(%x: tensor<4xf32>, %a: tensor<1xf32>) {
  // expected-error @+1 {{needs two 'paddings' for each dimension}}
  %0 = pd_op.pad %x, %a {paddings = [1]}
      : (tensor<4xf32>, tensor<1xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @negative_padding(%x: tensor<4xf32>, %a: tensor<1xf32>) {
  // expected-error @+1 {{needs 'paddings' from 0 up to 2^31}}
  %0 = pd_op.pad %x, %a {paddings = [1, -1]}
      : (tensor<4xf32>, tensor<1xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @two_values(%x: tensor<4xf32>, %a: tensor<2xf32>) {
  // expected-error @+1 {{needs one element in 'pad_value'}}
  %0 = pd_op.pad %x, %a {paddings = [1, 1]}
      : (tensor<4xf32>, tensor<2xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @matrix(%x: tensor<4x4xf32>) {
  %a = pd_op.constant dense<[0, 0, 0, 0, 0, 0]> : tensor<6xi64>
  // expected-error @+1 {{needs 'x' to have rank 4 or 5}}
  %0 = pd_op.pad3d %x, %a
      : (tensor<4x4xf32>, tensor<6xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @four_paddings(%x: tensor<1x1x1x3x3xf32>) {
  %a = pd_op.constant dense<[1, 1, 1, 1]> : tensor<4xi64>
  // expected-error @+1 {{needs six 'paddings'}}
  %0 = pd_op.pad3d %x, %a
      : (tensor<1x1x1x3x3xf32>, tensor<4xi64>) -> tensor<?x?x?x?x?xf32>
  return
}

// -----

func.func @depth_of_an_image(%x: tensor<1x6x4x4xf32>) {
  %a = pd_op.constant dense<[1, 1, 1, 1, 1, 1]> : tensor<6xi64>
  // expected-error @+1 {{cannot pad the depth of an image}}
  %0 = pd_op.pad3d %x, %a
      : (tensor<1x6x4x4xf32>, tensor<6xi64>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @nothing_to_repeat(%x: tensor<1x1x0x3x3xf32>) {
  %a = pd_op.constant dense<[1, 1, 1, 1, 1, 1]> : tensor<6xi64>
  // expected-error @+1 {{has an empty input}}
  %0 = pd_op.pad3d %x, %a {mode = "circular"}
      : (tensor<1x1x0x3x3xf32>, tensor<6xi64>) -> tensor<?x?x?x?x?xf32>
  return
}

// -----

func.func @long_reflection(%x: tensor<1x1x1x3x3xf32>) {
  %a = pd_op.constant dense<[0, 3, 0, 0, 0, 0]> : tensor<6xi64>
  // expected-error @+1 {{needs 'paddings' below the extent to reflect}}
  %0 = pd_op.pad3d %x, %a {mode = "reflect"}
      : (tensor<1x1x1x3x3xf32>, tensor<6xi64>) -> tensor<?x?x?x?x?xf32>
  return
}

// -----

func.func @long_crop(%x: tensor<1x1x1x3x3xf32>) {
  %a = pd_op.constant dense<[-2, -2, 0, 0, 0, 0]> : tensor<6xi64>
  // expected-error @+1 {{crops more than there is}}
  %0 = pd_op.pad3d %x, %a
      : (tensor<1x1x1x3x3xf32>, tensor<6xi64>) -> tensor<?x?x?x?x?xf32>
  return
}

// -----

func.func @unknown_mode(%x: tensor<1x1x1x3x3xf32>) {
  %a = pd_op.constant dense<[0, 0, 0, 0, 0, 0]> : tensor<6xi64>
  // expected-error @+1 {{attribute 'mode' failed to satisfy constraint}}
  %0 = pd_op.pad3d %x, %a {mode = "edge"}
      : (tensor<1x1x1x3x3xf32>, tensor<6xi64>) -> tensor<?x?x?x?x?xf32>
  return
}
