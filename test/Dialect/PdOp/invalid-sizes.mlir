// RUN: pd-opt %s --split-input-file --verify-diagnostics

// Each of these sizes would be small, and plausible, if it wrapped.

func.func @tile(%x: tensor<4xf32>) {
  %times = pd_op.constant dense<4611686018427387905> : tensor<1xi64>
  // expected-error @+1 {{would have too many elements: [4, 4611686018427387905]}}
  %0 = pd_op.tile %x, %times : (tensor<4xf32>, tensor<1xi64>) -> tensor<?xf32>
  return
}

// -----

func.func @repeat(%x: tensor<17179869184xf32>) {
  // expected-error @+1 {{would have too many elements}}
  %0 = pd_op.repeat_interleave %x {repeats = 1073741824, axis = 0} : (tensor<17179869184xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @dynamic_multiple(%x: tensor<?xf32>) {
  %times = pd_op.constant dense<4611686018427387904> : tensor<1xi64>
  // expected-error @+1 {{would have too many elements}}
  %0 = pd_op.tile %x, %times : (tensor<?xf32>, tensor<1xi64>) -> tensor<?xf32>
  return
}

// -----

func.func @sections(%x: tensor<4xf32>) {
  %sections = pd_op.constant dense<[9223372036854775807, 9223372036854775807, 6]> : tensor<3xi64>
  %axis = pd_op.constant dense<0> : tensor<1xi64>
  // expected-error @+1 {{has an entry of 'sections' beyond 2^56}}
  %0:3 = pd_op.split %x, %sections, %axis : (tensor<4xf32>, tensor<3xi64>, tensor<1xi64>) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>)
  return
}

// -----

func.func @rank() {
  // expected-error @+1 {{would have rank 65, which is over the limit of 64}}
  %0 = pd_op.full {value = 0.0, dtype = f32, shape = [
      1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
      1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
      1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]} : tensor<f32>
  return
}
