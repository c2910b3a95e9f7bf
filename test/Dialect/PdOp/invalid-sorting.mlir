// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @argmax_axes(%a: tensor<2x3xf32>) {
  %b = pd_op.constant dense<0> : tensor<2xi64>
  // expected-error @+1 {{needs one axis}}
  %0 = pd_op.argmax %a, %b {dtype = i64}
      : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<i64>
  return
}

// -----

func.func @argmin_of_nothing(%a: tensor<0xf32>) {
  %b = pd_op.constant dense<0> : tensor<1xi64>
  // expected-error @+1 {{has no element to choose}}
  %0 = pd_op.argmin %a, %b {dtype = i64}
      : (tensor<0xf32>, tensor<1xi64>) -> tensor<i64>
  return
}

// -----

func.func @norm_of_integers(%a: tensor<2xi32>) {
  %b = pd_op.constant dense<0> : tensor<1xi64>
  // expected-error @+1 {{needs a tensor of floats}}
  %0 = pd_op.frobenius_norm %a, %b
      : (tensor<2xi32>, tensor<1xi64>) -> tensor<i32>
  return
}

// -----

func.func @cumsum_axes(%a: tensor<3xf32>) {
  %b = pd_op.constant dense<0> : tensor<2xi64>
  // expected-error @+1 {{needs one item in 'axis'}}
  %0 = pd_op.cumsum %a, %b
      : (tensor<3xf32>, tensor<2xi64>) -> tensor<3xf32>
  return
}

// -----

func.func @topk_list(%a: tensor<4xf32>, %b: tensor<2xi64>) {
  // expected-error @+1 {{needs one item in 'k'}}
  %0:2 = pd_op.topk %a, %b
      : (tensor<4xf32>, tensor<2xi64>) -> (tensor<?xf32>, tensor<?xi64>)
  return
}

// -----

func.func @topk_negative(%a: tensor<4xf32>) {
  %b = pd_op.constant dense<-1> : tensor<1xi64>
  // expected-error @+1 {{has a 'k' that is too small}}
  %0:2 = pd_op.topk %a, %b
      : (tensor<4xf32>, tensor<1xi64>) -> (tensor<?xf32>, tensor<?xi64>)
  return
}

// -----

func.func @topk_too_many(%a: tensor<4xf32>) {
  %b = pd_op.constant dense<5> : tensor<1xi64>
  // expected-error @+1 {{has fewer than 'k' elements along its axis}}
  %0:2 = pd_op.topk %a, %b
      : (tensor<4xf32>, tensor<1xi64>) -> (tensor<?xf32>, tensor<?xi64>)
  return
}

// -----

func.func @kthvalue_zero(%a: tensor<4xf32>) {
  // expected-error @+1 {{has a 'k' that is too small}}
  %0:2 = pd_op.kthvalue %a {k = 0}
      : (tensor<4xf32>) -> (tensor<f32>, tensor<i64>)
  return
}

// -----

func.func @kthvalue_too_many(%a: tensor<4xf32>) {
  // expected-error @+1 {{has fewer than 'k' elements along its axis}}
  %0:2 = pd_op.kthvalue %a {k = 5}
      : (tensor<4xf32>) -> (tensor<f32>, tensor<i64>)
  return
}

// -----

func.func @searchsorted_rank(%a: tensor<2x4xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{needs one sorted row, or one for each row of 'values'}}
  %0 = pd_op.searchsorted %a, %b
      : (tensor<2x4xf32>, tensor<3xf32>) -> tensor<3xi64>
  return
}

// -----

func.func @searchsorted_rows(%a: tensor<2x4xf32>, %b: tensor<3x1xf32>) {
  // expected-error @+1 {{needs one sorted row, or one for each row of 'values'}}
  %0 = pd_op.searchsorted %a, %b
      : (tensor<2x4xf32>, tensor<3x1xf32>) -> tensor<3x1xi64>
  return
}

// -----

func.func @nonzero_scalar(%a: tensor<f32>) {
  // expected-error @+1 {{needs a tensor of at least rank 1}}
  %0 = pd_op.nonzero %a
      : (tensor<f32>) -> tensor<?x0xi64>
  return
}

// -----

func.func @unique_axes(%a: tensor<2x2xf32>) {
  // expected-error @+1 {{needs at most one item in 'axis'}}
  %0:4 = pd_op.unique %a {axis = [0, 1], dtype = i64}
      : (tensor<2x2xf32>) -> (tensor<?xf32>, tensor<0xi64>, tensor<0xi64>, tensor<0xi64>)
  return
}

// -----

func.func @unique_unsorted(%a: tensor<4xf32>) {
  // expected-error @+1 {{is supported only with 'is_sorted'}}
  %0:4 = pd_op.unique %a {is_sorted = false, dtype = i64}
      : (tensor<4xf32>) -> (tensor<?xf32>, tensor<0xi64>, tensor<0xi64>, tensor<0xi64>)
  return
}

// -----

func.func @median_of_nothing(%a: tensor<0xf32>) {
  // expected-error @+1 {{has no elements along its axes}}
  %0:2 = pd_op.median %a
      : (tensor<0xf32>) -> (tensor<?xf32>, tensor<?x2xi64>)
  return
}
