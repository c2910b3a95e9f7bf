// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @missing_stride(%x: tensor<4xf32>) {
  %a = pd_op.constant dense<[0]> : tensor<1xi64>
  %b = pd_op.constant dense<[4]> : tensor<1xi64>
  %c = pd_op.constant dense<> : tensor<0xi64>
  // expected-error @+1 {{needs a start, an end and a stride for each of its 'axes'}}
  %0 = pd_op.strided_slice %x, %a, %b, %c {axes = [0]}
      : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<0xi64>) -> tensor<?xf32>
  return
}

// -----

func.func @zero_stride(%x: tensor<4xf32>) {
  %a = pd_op.constant dense<[0]> : tensor<1xi64>
  %b = pd_op.constant dense<[4]> : tensor<1xi64>
  %c = pd_op.constant dense<[0]> : tensor<1xi64>
  // expected-error @+1 {{has a stride of 0}}
  %0 = pd_op.strided_slice %x, %a, %b, %c {axes = [0]}
      : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return
}

// -----

func.func @sliced_axis(%x: tensor<4xf32>) {
  %a = pd_op.constant dense<[0]> : tensor<1xi64>
  %b = pd_op.constant dense<[4]> : tensor<1xi64>
  %c = pd_op.constant dense<[2]> : tensor<1xi64>
  // expected-error @+1 {{has axis 1, which is out of range for rank 1}}
  %0 = pd_op.strided_slice %x, %a, %b, %c {axes = [1]}
      : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return
}

// -----

func.func @computed_axis(%x: tensor<4xf32>, %b: tensor<1xi32>) {
  %a = pd_op.constant dense<[1, 3]> : tensor<2xi64>
  // expected-error @+1 {{needs 'axis' to be a constant list}}
  %0:2 = pd_op.split %x, %a, %b
      : (tensor<4xf32>, tensor<2xi64>, tensor<1xi32>) -> (tensor<?xf32>, tensor<?xf32>)
  return
}

// -----

func.func @two_axes(%x: tensor<4xf32>) {
  %a = pd_op.constant dense<[1, 3]> : tensor<2xi64>
  %b = pd_op.constant dense<[0, 0]> : tensor<2xi64>
  // expected-error @+1 {{needs one item in 'axis'}}
  %0:2 = pd_op.split %x, %a, %b
      : (tensor<4xf32>, tensor<2xi64>, tensor<2xi64>) -> (tensor<?xf32>, tensor<?xf32>)
  return
}

// -----

func.func @negative_section(%x: tensor<4xf32>) {
  %a = pd_op.constant dense<[-2, 6]> : tensor<2xi64>
  %b = pd_op.constant dense<[0]> : tensor<1xi64>
  // expected-error @+1 {{has a section below -1}}
  %0:2 = pd_op.split %x, %a, %b
      : (tensor<4xf32>, tensor<2xi64>, tensor<1xi64>) -> (tensor<?xf32>, tensor<?xf32>)
  return
}

// -----

func.func @open_sections(%x: tensor<4xf32>) {
  %a = pd_op.constant dense<[-1, -1]> : tensor<2xi64>
  %b = pd_op.constant dense<[0]> : tensor<1xi64>
  // expected-error @+1 {{has several sections of -1}}
  %0:2 = pd_op.split %x, %a, %b
      : (tensor<4xf32>, tensor<2xi64>, tensor<1xi64>) -> (tensor<?xf32>, tensor<?xf32>)
  return
}

// -----

func.func @short_sections(%x: tensor<4xf32>) {
  %a = pd_op.constant dense<[1, 2]> : tensor<2xi64>
  %b = pd_op.constant dense<[0]> : tensor<1xi64>
  // expected-error @+1 {{needs 'sections' to add up to the extent along 'axis'}}
  %0:2 = pd_op.split %x, %a, %b
      : (tensor<4xf32>, tensor<2xi64>, tensor<1xi64>) -> (tensor<?xf32>, tensor<?xf32>)
  return
}

// -----

func.func @no_rest(%x: tensor<4xf32>) {
  %a = pd_op.constant dense<[5, -1]> : tensor<2xi64>
  %b = pd_op.constant dense<[0]> : tensor<1xi64>
  // expected-error @+1 {{needs 'sections' to add up to the extent along 'axis'}}
  %0:2 = pd_op.split %x, %a, %b
      : (tensor<4xf32>, tensor<2xi64>, tensor<1xi64>) -> (tensor<?xf32>, tensor<?xf32>)
  return
}

// -----

func.func @no_parts(%x: tensor<4xf32>) {
  %a = pd_op.constant dense<[0]> : tensor<1xi64>
  // expected-error @+1 {{cannot have 0 results}}
  %0 = pd_op.split_with_num %x, %a {num = 0}
      : (tensor<4xf32>, tensor<1xi64>) -> tensor<?xf32>
  return
}

// -----

func.func @unequal_parts(%x: tensor<5xf32>) {
  %a = pd_op.constant dense<[0]> : tensor<1xi64>
  // expected-error @+1 {{needs 'num' to divide the extent along 'axis'}}
  %0:2 = pd_op.split_with_num %x, %a {num = 2}
      : (tensor<5xf32>, tensor<1xi64>) -> (tensor<?xf32>, tensor<?xf32>)
  return
}

// -----

func.func @crop_axes(%a: tensor<3x3xf32>, %b: tensor<1xi64>, %c: tensor<2xi64>) {
  // expected-error @+1 {{needs an extent and an offset for each axis}}
  %0 = pd_op.crop %a, %b, %c
      : (tensor<3x3xf32>, tensor<1xi64>, tensor<2xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @crop_outside(%a: tensor<3xf32>) {
  %two = pd_op.constant dense<2> : tensor<1xi64>
  // expected-error @+1 {{has a box that is outside 'x'}}
  %0 = pd_op.crop %a, %two, %two : (tensor<3xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  return
}
