// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @linear_scalar(%a: tensor<f32>, %b: tensor<2x3xf32>, %c: tensor<3xf32>) {
  // expected-error @+1 {{cannot multiply a scalar}}
  %0 = pd_op.linear_v2 %a, %b, %c
      : (tensor<f32>, tensor<2x3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @linear_bias_rank(%a: tensor<2xf32>, %b: tensor<2x3xf32>, %c: tensor<1x3xf32>) {
  // expected-error @+1 {{needs 'bias' to have rank 0 or 1}}
  %0 = pd_op.linear_v2 %a, %b, %c
      : (tensor<2xf32>, tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @linear_bias(%a: tensor<2xf32>, %b: tensor<2x3xf32>, %c: tensor<2xf32>) {
  // expected-error @+1 {{needs a bias for each column}}
  %0 = pd_op.linear_v2 %a, %b, %c
      : (tensor<2xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @bilinear_batch(%a: tensor<2x3xf32>, %b: tensor<1x4xf32>, %c: tensor<5x3x4xf32>) {
  // expected-error @+1 {{has different batch sizes}}
  %0 = pd_op.bilinear %a, %b, %c
      : (tensor<2x3xf32>, tensor<1x4xf32>, tensor<5x3x4xf32>) -> tensor<2x5xf32>
  return
}

// -----

func.func @bilinear_bias(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>, %c: tensor<5x3x4xf32>, %d: tensor<2x5xf32>) {
  // expected-error @+1 {{needs one row of biases}}
  %0 = pd_op.bilinear %a, %b, %c, %d
      : (tensor<2x3xf32>, tensor<2x4xf32>, tensor<5x3x4xf32>, tensor<2x5xf32>) -> tensor<2x5xf32>
  return
}

// -----

func.func @dot_rank(%a: tensor<2x2x2xf32>, %b: tensor<2x2x2xf32>) {
  // expected-error @+1 {{needs 'x' to have rank 1 or 2}}
  %0 = pd_op.dot %a, %b
      : (tensor<2x2x2xf32>, tensor<2x2x2xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @mv_inner(%a: tensor<2x3xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{has different inner dimensions}}
  %0 = pd_op.mv %a, %b
      : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @multi_dot_alone(%a: tensor<2x2xf32>) {
  // expected-error @+1 {{needs at least two tensors}}
  %0 = pd_op.multi_dot %a
      : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @multi_dot_vector(%a: tensor<2x2xf32>, %b: tensor<2xf32>, %c: tensor<2x2xf32>) {
  // expected-error @+1 {{needs matrices, except for vectors at either end}}
  %0 = pd_op.multi_dot %a, %b, %c
      : (tensor<2x2xf32>, tensor<2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @einsum_count(%a: tensor<2xf32>, %b: tensor<2xf32>, %c: tensor<2xf32>) {
  // expected-error @+1 {{needs one or two tensors}}
  %0:7 = pd_op.einsum %a, %b, %c {equation = "i,i,i->i"}
      : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2xf32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>)
  return
}

// -----

func.func @einsum_implicit(%a: tensor<2xf32>) {
  // expected-error @+1 {{needs an equation such as 'ij,jk->ik', not 'i'}}
  %0:3 = pd_op.einsum %a {equation = "i"}
      : (tensor<2xf32>) -> (tensor<2xf32>, tensor<f32>, tensor<2xf32>)
  return
}

// -----

func.func @einsum_ellipsis(%a: tensor<2xf32>) {
  // expected-error @+1 {{needs an equation such as}}
  %0:3 = pd_op.einsum %a {equation = "...->..."}
      : (tensor<2xf32>) -> (tensor<2xf32>, tensor<f32>, tensor<2xf32>)
  return
}

// -----

func.func @einsum_terms(%a: tensor<2xf32>) {
  // expected-error @+1 {{needs a term of the equation for each tensor}}
  %0:3 = pd_op.einsum %a {equation = "i,i->i"}
      : (tensor<2xf32>) -> (tensor<2xf32>, tensor<f32>, tensor<2xf32>)
  return
}

// -----

func.func @einsum_rank(%a: tensor<2xf32>) {
  // expected-error @+1 {{needs a letter for each dimension of tensor 0}}
  %0:3 = pd_op.einsum %a {equation = "ij->i"}
      : (tensor<2xf32>) -> (tensor<2xf32>, tensor<f32>, tensor<2xf32>)
  return
}

// -----

func.func @einsum_extents(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{has different extents for 'i'}}
  %0:5 = pd_op.einsum %a, %b {equation = "i,i->i"}
      : (tensor<2xf32>, tensor<3xf32>) -> (tensor<2xf32>, tensor<f32>, tensor<f32>, tensor<2xf32>, tensor<3xf32>)
  return
}

// -----

func.func @einsum_diagonal(%a: tensor<2x1xf32>) {
  // expected-error @+1 {{has different extents for 'i'}}
  %0:3 = pd_op.einsum %a {equation = "ii->i"}
      : (tensor<2x1xf32>) -> (tensor<2xf32>, tensor<f32>, tensor<2x1xf32>)
  return
}

// -----

func.func @einsum_new_letter(%a: tensor<2xf32>) {
  // expected-error @+1 {{has 'j' only in the result}}
  %0:3 = pd_op.einsum %a {equation = "i->j"}
      : (tensor<2xf32>) -> (tensor<2xf32>, tensor<f32>, tensor<2xf32>)
  return
}

// -----

func.func @einsum_repeated(%a: tensor<2xf32>) {
  // expected-error @+1 {{has 'i' twice in the result}}
  %0:3 = pd_op.einsum %a {equation = "i->ii"}
      : (tensor<2xf32>) -> (tensor<2xf32>, tensor<f32>, tensor<2xf32>)
  return
}

// -----

func.func @oblong(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{needs square matrices}}
  %0 = pd_op.inverse %a
      : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @spectral_axis(%a: tensor<3x4xf32>, %b: tensor<3xf32>, %c: tensor<4xf32>) {
  // expected-error @+1 {{a 'dim' of 0 or 1}}
  %0 = pd_op.spectral_norm %a, %b, %c {dim = 2}
      : (tensor<3x4xf32>, tensor<3xf32>, tensor<4xf32>) -> tensor<3x4xf32>
  return
}

// -----

func.func @spectral_vectors(%a: tensor<3x4xf32>, %b: tensor<4xf32>, %c: tensor<4xf32>) {
  // expected-error @+1 {{needs 'u' and 'v' to match 'weight'}}
  %0 = pd_op.spectral_norm %a, %b, %c
      : (tensor<3x4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<3x4xf32>
  return
}
