// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @no_points(%a: tensor<0xf32>) {
  // expected-error @+1 {{has no points to transform}}
  %0:2 = pd_op.fft_r2c %a {axes = [0]}
      : (tensor<0xf32>) -> (tensor<?xf32>, tensor<?xf32>)
  return
}

// -----

func.func @repeated_axis(%a: tensor<4xf32>) {
  // expected-error @+1 {{needs 'axes' that differ, and at least one}}
  %0:2 = pd_op.fft_r2c %a {axes = [0, -1]}
      : (tensor<4xf32>) -> (tensor<?xf32>, tensor<?xf32>)
  return
}

// -----

func.func @half_too_short(%a: tensor<3xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{has too few points for its 'last_dim_size'}}
  %0 = pd_op.fft_c2r %a, %b {axes = [0], last_dim_size = 8}
      : (tensor<3xf32>, tensor<3xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @frames_rank(%a: tensor<3xf32>) {
  // expected-error @+1 {{needs 'x' to have at least rank 2}}
  %0 = pd_op.overlap_add %a {hop_length = 1}
      : (tensor<3xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @middle_axis(%a: tensor<3x9x3xf32>) {
  // expected-error @+1 {{needs an 'axis' of 0 or -1}}
  %0 = pd_op.frame %a {frame_length = 2, hop_length = 1, axis = 1}
      : (tensor<3x9x3xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @no_hop(%a: tensor<9xf32>) {
  // expected-error @+1 {{needs 'hop_length' from 1 up to 2^31}}
  %0 = pd_op.frame %a {frame_length = 2, hop_length = 0}
      : (tensor<9xf32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @empty_frame(%a: tensor<9xf32>) {
  // expected-error @+1 {{needs a positive 'frame_length'}}
  %0 = pd_op.frame %a {frame_length = 0, hop_length = 1}
      : (tensor<9xf32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @short_signal(%a: tensor<3xf32>) {
  // expected-error @+1 {{has a signal shorter than a frame}}
  %0 = pd_op.frame %a {frame_length = 4, hop_length = 1}
      : (tensor<3xf32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @no_frames(%a: tensor<3x0xf32>) {
  // expected-error @+1 {{has no frames}}
  %0 = pd_op.overlap_add %a {hop_length = 1}
      : (tensor<3x0xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @transitions(%a: tensor<2x5x3xf32>, %b: tensor<3x4xf32>, %c: tensor<2xi64>) {
  // expected-error @+1 {{needs a transition for each pair of tags}}
  %0:2 = pd_op.viterbi_decode %a, %b, %c
      : (tensor<2x5x3xf32>, tensor<3x4xf32>, tensor<2xi64>) -> (tensor<?xf32>, tensor<?x?xi64>)
  return
}

// -----

func.func @lengths(%a: tensor<2x5x3xf32>, %b: tensor<3x3xf32>, %c: tensor<1xi64>) {
  // expected-error @+1 {{needs a length for each sequence}}
  %0:2 = pd_op.viterbi_decode %a, %b, %c
      : (tensor<2x5x3xf32>, tensor<3x3xf32>, tensor<1xi64>) -> (tensor<?xf32>, tensor<?x?xi64>)
  return
}

// -----

func.func @no_steps(%a: tensor<2x0x3xf32>, %b: tensor<3x3xf32>, %c: tensor<2xi64>) {
  // expected-error @+1 {{has no steps}}
  %0:2 = pd_op.viterbi_decode %a, %b, %c
      : (tensor<2x0x3xf32>, tensor<3x3xf32>, tensor<2xi64>) -> (tensor<?xf32>, tensor<?x?xi64>)
  return
}

// -----

func.func @one_tag(%a: tensor<2x5x1xf32>, %b: tensor<1x1xf32>, %c: tensor<2xi64>) {
  // expected-error @+1 {{has too few tags}}
  %0:2 = pd_op.viterbi_decode %a, %b, %c
      : (tensor<2x5x1xf32>, tensor<1x1xf32>, tensor<2xi64>) -> (tensor<?xf32>, tensor<?x?xi64>)
  return
}
