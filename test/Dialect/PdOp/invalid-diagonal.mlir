// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @vector(%x: tensor<3xf32>) {
  // expected-error @+1 {{needs 'x' to have at least rank 2}}
  %0 = pd_op.tril %x
      : (tensor<3xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @one_axis(%x: tensor<3x3xf32>) {
  // expected-error @+1 {{needs 'axis1' and 'axis2' to differ}}
  %0 = pd_op.diagonal %x {axis1 = -1}
      : (tensor<3x3xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @far_offset(%x: tensor<3x3xf32>) {
  // expected-error @+1 {{needs 'offset' to fit in 32 bits}}
  %0 = pd_op.trace %x {offset = 4294967296}
      : (tensor<3x3xf32>) -> tensor<f32>
  return
}

// -----

func.func @embed_axes(%a: tensor<3xf32>) {
  // expected-error @+1 {{needs 'dim1' and 'dim2' to differ}}
  %0 = pd_op.diag_embed %a {dim1 = 1}
      : (tensor<3xf32>) -> tensor<3x3xf32>
  return
}
