// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @f(%x: tensor<2xf32>, %v: tensor<f32>) {
  %i = pd_op.constant dense<1> : tensor<1xi64>
  %j = pd_op.constant dense<2> : tensor<1xi64>
  // expected-error @+1 {{needs a start, an end and a step for each of its 'axes'}}
  %0 = pd_op.set_value_with_tensor %x, %v, %i, %j, %i {axes = []}
      : (tensor<2xf32>, tensor<f32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%x: tensor<2xf32>, %v: tensor<f32>) {
  %i = pd_op.constant dense<1> : tensor<1xi64>
  %j = pd_op.constant dense<2> : tensor<1xi64>
  %k = pd_op.constant dense<0> : tensor<1xi64>
  // expected-error @+1 {{has a step of 0}}
  %0 = pd_op.set_value_with_tensor %x, %v, %i, %j, %k {axes = [0]}
      : (tensor<2xf32>, tensor<f32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%x: tensor<2xf32>, %v: tensor<f32>, %k: tensor<1xi64>) {
  %i = pd_op.constant dense<1> : tensor<1xi64>
  %j = pd_op.constant dense<2> : tensor<1xi64>
  // expected-error @+1 {{needs 'steps' to be a constant list}}
  %0 = pd_op.set_value_with_tensor %x, %v, %i, %j, %k {axes = [0]}
      : (tensor<2xf32>, tensor<f32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%x: tensor<2xf32>, %v: tensor<f32>) {
  %i = pd_op.constant dense<1> : tensor<1xi64>
  %j = pd_op.constant dense<2> : tensor<1xi64>
  // expected-error @+1 {{has axis 1, which 'x' lacks}}
  %0 = pd_op.set_value_with_tensor %x, %v, %i, %j, %i {axes = [1]}
      : (tensor<2xf32>, tensor<f32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%x: tensor<2xf32>, %v: tensor<f32>) {
  %i = pd_op.constant dense<2> : tensor<1xi64>
  %j = pd_op.constant dense<3> : tensor<1xi64>
  // expected-error @+1 {{must set one element of dimension 0}}
  %0 = pd_op.set_value_with_tensor %x, %v, %i, %j, %i {axes = [0], decrease_axes = [0]}
      : (tensor<2xf32>, tensor<f32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%x: tensor<2xf32>, %v: tensor<2xf32>) {
  %i = pd_op.constant dense<1> : tensor<1xi64>
  %j = pd_op.constant dense<2> : tensor<1xi64>
  // expected-error @+1 {{cannot expand dimension 0 of [2] to [1]}}
  %0 = pd_op.set_value_with_tensor %x, %v, %i, %j, %i {axes = [0]}
      : (tensor<2xf32>, tensor<2xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%x: tensor<2xf32>) {
  %i = pd_op.constant dense<1> : tensor<1xi64>
  %j = pd_op.constant dense<2> : tensor<1xi64>
  // expected-error @+1 {{needs one of 'values' for each element of 'shape'}}
  %0 = pd_op.set_value %x, %i, %j, %i {axes = [0], shape = [2], values = [1.0]}
      : (tensor<2xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%x: tensor<2xf32>) {
  %i = pd_op.constant dense<1> : tensor<1xi64>
  %j = pd_op.constant dense<2> : tensor<1xi64>
  // expected-error @+1 {{cannot fit 'values' to the slice}}
  %0 = pd_op.set_value %x, %i, %j, %i {axes = [0], shape = [2], values = [1.0, 2.0]}
      : (tensor<2xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  return
}

// -----

func.func @f(%x: tensor<2xf32>) {
  // expected-error @+1 {{needs one element in 'x'}}
  %0 = pd_op.increment %x : (tensor<2xf32>) -> tensor<2xf32>
  return
}
