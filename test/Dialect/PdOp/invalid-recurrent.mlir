// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @f(%x: tensor<1x1x2xf32>, %w: tensor<2x2xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{needs a positive 'hidden_size' and 'num_layers'}}
  %0:4 = pd_op.rnn %x, %x, %w, %w, %b, %b
      {mode = "RNN_TANH", input_size = 2, hidden_size = 0,
       operandSegmentSizes = array<i32: 1, 1, 4, 0, 0>}
      : (tensor<1x1x2xf32>, tensor<1x1x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>)
      -> (tensor<1x1x2xf32>, tensor<f32>, tensor<1x1x2xf32>, tensor<f32>)
  return
}

// -----

func.func @f(%x: tensor<1x1x2xf32>, %w: tensor<2x2xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{does not support dropout in training mode}}
  %0:4 = pd_op.rnn %x, %x, %w, %w, %b, %b
      {mode = "RNN_TANH", input_size = 2, hidden_size = 2,
       num_layers = 2, dropout_prob = 0.5, is_test = false,
       operandSegmentSizes = array<i32: 1, 1, 4, 0, 0>}
      : (tensor<1x1x2xf32>, tensor<1x1x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>)
      -> (tensor<1x1x2xf32>, tensor<f32>, tensor<1x1x2xf32>, tensor<f32>)
  return
}

// -----

func.func @f(%x: tensor<1x1x2xf32>, %w: tensor<2x2xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{needs 2 states and 4 weights}}
  %0:4 = pd_op.rnn %x, %x, %w, %w, %b, %b
      {mode = "LSTM", input_size = 2, hidden_size = 2,
       operandSegmentSizes = array<i32: 1, 1, 4, 0, 0>}
      : (tensor<1x1x2xf32>, tensor<1x1x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>)
      -> (tensor<1x1x2xf32>, tensor<f32>, tensor<1x1x2xf32>, tensor<f32>)
  return
}

// -----

func.func @f(%x: tensor<1x1x2xf32>, %w: tensor<2x2xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{needs 'x' to have 'input_size' features}}
  %0:4 = pd_op.rnn %x, %x, %w, %w, %b, %b
      {mode = "RNN_TANH", input_size = 3, hidden_size = 2,
       operandSegmentSizes = array<i32: 1, 1, 4, 0, 0>}
      : (tensor<1x1x2xf32>, tensor<1x1x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>)
      -> (tensor<1x1x2xf32>, tensor<f32>, tensor<1x1x2xf32>, tensor<f32>)
  return
}

// -----

func.func @f(%x: tensor<1x1x2xf32>, %w: tensor<2x2xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{has a misshapen 'weight_list'}}
  %0:4 = pd_op.rnn %x, %x, %w, %w, %b, %b
      {mode = "GRU", input_size = 2, hidden_size = 2,
       operandSegmentSizes = array<i32: 1, 1, 4, 0, 0>}
      : (tensor<1x1x2xf32>, tensor<1x1x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>)
      -> (tensor<1x1x2xf32>, tensor<f32>, tensor<1x1x2xf32>, tensor<f32>)
  return
}
