// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @negative_times(%x: tensor<3xf32>) {
  %a = pd_op.constant dense<[-1]> : tensor<1xi64>
  // expected-error @+1 {{has a negative entry of 'repeat_times'}}
  %0 = pd_op.tile %x, %a
      : (tensor<3xf32>, tensor<1xi64>) -> tensor<?xf32>
  return
}

// -----

func.func @no_repeats(%x: tensor<3xf32>) {
  // expected-error @+1 {{needs 'repeats' from 1 up to 2^31}}
  %0 = pd_op.repeat_interleave %x {repeats = 0, axis = 0}
      : (tensor<3xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @output_size(%x: tensor<3xf32>) {
  // expected-error @+1 {{has the wrong 'output_size'}}
  %0 = pd_op.repeat_interleave %x {repeats = 2, axis = 0, output_size = 5}
      : (tensor<3xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @lower_rank(%x: tensor<1x3xf32>, %a: tensor<3xf32>) {
  // expected-error @+1 {{cannot lower the rank}}
  %0 = pd_op.expand_as %x, %a
      : (tensor<1x3xf32>, tensor<3xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @other_extent(%x: tensor<2xf32>) {
  // expected-error @+1 {{cannot expand dimension 0 of [2] to [3]}}
  %0 = pd_op.expand_as %x {target_shape = [3]}
      : (tensor<2xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @mismatch(%x: tensor<2xf32>, %a: tensor<3xf32>) {
  // expected-error @+1 {{cannot broadcast dimension 0 of [2] and [3]}}
  %0:2 = pd_op.broadcast_tensors [%x, %a]
      : (tensor<2xf32>, tensor<3xf32>) -> (tensor<?xf32>, tensor<?xf32>)
  return
}

// -----

func.func @repeats_per_slice(%a: tensor<3xf32>, %b: tensor<2xi64>) {
  // expected-error @+1 {{needs an item of 'repeats' for each slice}}
  %0 = pd_op.repeat_interleave_with_tensor_index %a, %b {axis = 0}
      : (tensor<3xf32>, tensor<2xi64>) -> tensor<?xf32>
  return
}
