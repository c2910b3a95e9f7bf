// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{needs an array, which has a rank of at least 1}}
  %0 = pd_op.create_array : tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<1x2xf32>, %i: tensor<2xi64>) {
  // expected-error @+1 {{needs one element in 'i'}}
  %0 = pd_op.array_read %a, %i : (tensor<1x2xf32>, tensor<2xi64>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x2xf32>) {
  %i = pd_op.constant dense<-1> : tensor<1xi64>
  // expected-error @+1 {{has an index outside the array}}
  %0 = pd_op.array_read %a, %i : (tensor<1x2xf32>, tensor<1xi64>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%a: tensor<1x2xf32>, %x: tensor<2xf32>) {
  %i = pd_op.constant dense<-1> : tensor<1xi64>
  // expected-error @+1 {{has a negative index}}
  %0 = pd_op.array_write %a, %x, %i : (tensor<1x2xf32>, tensor<2xf32>, tensor<1xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @f(%a: tensor<1x2xf32>, %x: tensor<2xf32>) {
  %i = pd_op.constant dense<2> : tensor<1xi64>
  // expected-error @+1 {{would leave a gap in the array}}
  %0 = pd_op.array_write %a, %x, %i : (tensor<1x2xf32>, tensor<2xf32>, tensor<1xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @f(%a: tensor<1x2xf32>, %x: tensor<3xf32>) {
  %i = pd_op.constant dense<1> : tensor<1xi64>
  // expected-error @+1 {{needs all items of an array to have one shape}}
  %0 = pd_op.array_write %a, %x, %i : (tensor<1x2xf32>, tensor<3xf32>, tensor<1xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @f(%a: tensor<0x2xf32>) {
  // expected-error @+1 {{has an empty array}}
  %0:2 = pd_op.array_to_tensor %a : (tensor<0x2xf32>) -> (tensor<?xf32>, tensor<?xi32>)
  return
}

// -----

func.func @pop_from_empty(%a: tensor<0x3xf32>) {
  // expected-error @+1 {{has an index outside the array}}
  %0:2 = pd_op.array_pop %a
      : (tensor<0x3xf32>) -> (tensor<?x3xf32>, tensor<3xf32>)
  return
}

// -----

func.func @two_starts(%a: tensor<4x3xf32>, %b: tensor<2xi64>, %c: tensor<1xi64>) {
  // expected-error @+1 {{needs one start and one end}}
  %0 = pd_op.slice_array %a, %b, %c
      : (tensor<4x3xf32>, tensor<2xi64>, tensor<1xi64>) -> tensor<?x3xf32>
  return
}

// -----

func.func @extents_per_item(%a: tensor<4x3xf32>, %b: tensor<3x1xi64>) {
  // expected-error @+1 {{needs 'extents' for each item}}
  %0:2 = pd_op.array_concat %a, %b
      : (tensor<4x3xf32>, tensor<3x1xi64>) -> (tensor<?xf32>, tensor<?xi32>)
  return
}

// -----

func.func @extents_per_axis(%a: tensor<3xf32>, %b: tensor<2xi64>) {
  // expected-error @+1 {{needs 'extents' and 'is_padded' for each axis}}
  %0 = pd_op.array_trim %a, %b {is_padded = [1]}
      : (tensor<3xf32>, tensor<2xi64>) -> tensor<?xf32>
  return
}
