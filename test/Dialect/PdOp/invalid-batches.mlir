// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @stack_extents(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{has tensors that differ in dimension 0}}
  %0 = pd_op.stack [%a, %b]
      : (tensor<2xf32>, tensor<3xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @unbind_dynamic(%a: tensor<?xf32>) {
  // expected-error @+1 {{needs a static extent along 'axis'}}
  %0 = pd_op.unbind %a
      : (tensor<?xf32>) -> tensor<f32>
  return
}

// -----

func.func @unstack_negative(%a: tensor<?xf32>) {
  // expected-error @+1 {{cannot have -1 results}}
  %0 = pd_op.unstack %a {num = -1}
      : (tensor<?xf32>) -> tensor<f32>
  return
}

// -----

func.func @unstack_count(%a: tensor<2xf32>) {
  // expected-error @+1 {{needs 'num' to be the extent along 'axis'}}
  %0 = pd_op.unstack %a {num = 1}
      : (tensor<2xf32>) -> tensor<f32>
  return
}

// -----

func.func @bmm_batches(%a: tensor<1x2x3xf32>, %b: tensor<2x3x4xf32>) {
  // expected-error @+1 {{has different batch sizes}}
  %0 = pd_op.bmm %a, %b
      : (tensor<1x2x3xf32>, tensor<2x3x4xf32>) -> tensor<2x2x4xf32>
  return
}

// -----

func.func @addmm_inner(%a: tensor<4xf32>, %b: tensor<2x3xf32>, %c: tensor<2x4xf32>) {
  // expected-error @+1 {{has different inner dimensions}}
  %0 = pd_op.addmm %a, %b, %c
      : (tensor<4xf32>, tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @addmm_scalar(%a: tensor<f32>, %b: tensor<2x3xf32>, %c: tensor<3x4xf32>) {
  // expected-error @+1 {{needs 'input' to have rank 1 or 2}}
  %0 = pd_op.addmm %a, %b, %c
      : (tensor<f32>, tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @shift_rank(%a: tensor<4x4xf32>) {
  // expected-error @+1 {{needs 'x' to have rank 4, not 2}}
  %0 = pd_op.temporal_shift %a {seg_num = 2}
      : (tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @shift_segments(%a: tensor<4x4x1x1xf32>) {
  // expected-error @+1 {{needs a positive 'seg_num'}}
  %0 = pd_op.temporal_shift %a {seg_num = 0}
      : (tensor<4x4x1x1xf32>) -> tensor<4x4x1x1xf32>
  return
}

// -----

func.func @shift_nothing(%a: tensor<4x4x1x1xf32>) {
  // expected-error @+1 {{needs a 'shift_ratio' above 0 and below 0.5}}
  %0 = pd_op.temporal_shift %a {seg_num = 2, shift_ratio = 0.0}
      : (tensor<4x4x1x1xf32>) -> tensor<4x4x1x1xf32>
  return
}

// -----

func.func @shift_half(%a: tensor<4x4x1x1xf32>) {
  // expected-error @+1 {{needs a 'shift_ratio' above 0 and below 0.5}}
  %0 = pd_op.temporal_shift %a {seg_num = 2, shift_ratio = 0.5}
      : (tensor<4x4x1x1xf32>) -> tensor<4x4x1x1xf32>
  return
}

// -----

func.func @shift_partial_clip(%a: tensor<4x4x1x1xf32>) {
  // expected-error @+1 {{needs whole clips of 'seg_num' frames}}
  %0 = pd_op.temporal_shift %a {seg_num = 3}
      : (tensor<4x4x1x1xf32>) -> tensor<4x4x1x1xf32>
  return
}
