// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @scatter_scalar(%a: tensor<f32>, %b: tensor<i64>, %c: tensor<f32>) {
  // expected-error @+1 {{needs 'x' to have at least rank 1}}
  %0 = pd_op.scatter %a, %b, %c
      : (tensor<f32>, tensor<i64>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @scatter_matrix(%a: tensor<4xf32>, %b: tensor<2x2xi64>, %c: tensor<4xf32>) {
  // expected-error @+1 {{needs 'index' to be a vector or a column}}
  %0 = pd_op.scatter %a, %b, %c
      : (tensor<4xf32>, tensor<2x2xi64>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @scatter_rows(%a: tensor<4xf32>, %b: tensor<3xi64>, %c: tensor<2xf32>) {
  // expected-error @+1 {{needs a row of 'updates' for each index}}
  %0 = pd_op.scatter %a, %b, %c
      : (tensor<4xf32>, tensor<3xi64>, tensor<2xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @index_add_terms(%a: tensor<4x3xf32>, %b: tensor<2xi64>, %c: tensor<2x5xf32>) {
  // expected-error @+1 {{has the wrong extent in dimension 1 of 'add_value'}}
  %0 = pd_op.index_add %a, %b, %c
      : (tensor<4x3xf32>, tensor<2xi64>, tensor<2x5xf32>) -> tensor<4x3xf32>
  return
}

// -----

func.func @put_values(%a: tensor<4xf32>, %b: tensor<3xi64>, %c: tensor<2xf32>) {
  // expected-error @+1 {{has 'indices' larger than 'values' in dimension 0}}
  %0 = pd_op.put_along_axis %a, %b, %c {axis = 0}
      : (tensor<4xf32>, tensor<3xi64>, tensor<2xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @put_indices(%a: tensor<4x2xf32>, %b: tensor<1x3xi64>, %c: tensor<1x3xf32>) {
  // expected-error @+1 {{has 'indices' larger than 'arr' in dimension 1}}
  %0 = pd_op.put_along_axis %a, %b, %c {axis = 0}
      : (tensor<4x2xf32>, tensor<1x3xi64>, tensor<1x3xf32>) -> tensor<4x2xf32>
  return
}

// -----

func.func @scatter_nd_depth(%a: tensor<4xf32>, %b: tensor<3x2xi64>, %c: tensor<3xf32>) {
  // expected-error @+1 {{needs the last extent of 'index' to be static, and at most the rank of 'x'}}
  %0 = pd_op.scatter_nd_add %a, %b, %c
      : (tensor<4xf32>, tensor<3x2xi64>, tensor<3xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @index_put_scalar_mask(%a: tensor<4xf32>, %b: tensor<i1>, %c: tensor<f32>) {
  // expected-error @+1 {{needs a mask to have at least rank 1}}
  %0 = pd_op.index_put %a, %b, %c
      : (tensor<4xf32>, tensor<i1>, tensor<f32>) -> tensor<4xf32>
  return
}

// -----

func.func @index_put_too_many(%a: tensor<4xf32>, %b: tensor<1xi64>, %c: tensor<1xi64>, %d: tensor<f32>) {
  // expected-error @+1 {{has more indices than 'x' has axes}}
  %0 = pd_op.index_put %a, %b, %c, %d
      : (tensor<4xf32>, tensor<1xi64>, tensor<1xi64>, tensor<f32>) -> tensor<4xf32>
  return
}

// -----

func.func @index_put_mask(%a: tensor<4xf32>, %b: tensor<3xi1>, %c: tensor<f32>) {
  // expected-error @+1 {{has a mask that does not match 'x'}}
  %0 = pd_op.index_put %a, %b, %c
      : (tensor<4xf32>, tensor<3xi1>, tensor<f32>) -> tensor<4xf32>
  return
}

// -----

func.func @index_put_none(%a: tensor<4xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{needs at least one index}}
  %0 = pd_op.index_put %a, %b
      : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return
}

// -----

func.func @index_put_value(%a: tensor<4xf32>, %b: tensor<2xi64>, %c: tensor<2x2xf32>) {
  // expected-error @+1 {{cannot broadcast 'value' to what it replaces}}
  %0 = pd_op.index_put %a, %b, %c
      : (tensor<4xf32>, tensor<2xi64>, tensor<2x2xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @index_put_indices(%a: tensor<4x4xf32>, %b: tensor<2xi64>, %c: tensor<3xi64>, %d: tensor<f32>) {
  // expected-error @+1 {{cannot broadcast its indices}}
  %0 = pd_op.index_put %a, %b, %c, %d
      : (tensor<4x4xf32>, tensor<2xi64>, tensor<3xi64>, tensor<f32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @unpool_sizes(%a: tensor<1x1x2x2xf32>, %b: tensor<1x1x2x2xi32>, %c: tensor<3xi64>) {
  // expected-error @+1 {{needs an 'output_size' for each spatial axis}}
  %0 = pd_op.unpool %a, %b, %c
      : (tensor<1x1x2x2xf32>, tensor<1x1x2x2xi32>, tensor<3xi64>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @unpool_negative(%a: tensor<1x1x2x2x2xf32>, %b: tensor<1x1x2x2x2xi32>) {
  // expected-error @+1 {{has a negative 'output_size'}}
  %0 = pd_op.unpool3d %a, %b {output_size = [4, -4, 4]}
      : (tensor<1x1x2x2x2xf32>, tensor<1x1x2x2x2xi32>) -> tensor<?x?x?x?x?xf32>
  return
}
