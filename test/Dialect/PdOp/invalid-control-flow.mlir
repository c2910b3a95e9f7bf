// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @f(%c: tensor<i1>, %x: tensor<2xf32>) {
  // expected-error @+1 {{needs each region to yield 1 values}}
  %0 = pd_op.if %c : tensor<i1> -> tensor<2xf32> {
    pd_op.yield %x : tensor<2xf32>
  } else {
    pd_op.yield
  }
  return
}

// -----

func.func @f(%c: tensor<2xi1>, %x: tensor<2xf32>) {
  // expected-error @+1 {{needs one element in its condition}}
  %0 = pd_op.if %c : tensor<2xi1> -> tensor<2xf32> {
    pd_op.yield %x : tensor<2xf32>
  } else {
    pd_op.yield %x : tensor<2xf32>
  }
  return
}

// -----

func.func @f(%c: tensor<i1>, %x: tensor<2xf32>, %s: tensor<f32>) {
  // expected-error @+1 {{which differ in rank or element type}}
  %0 = pd_op.if %c : tensor<i1> -> tensor<2xf32> {
    pd_op.yield %x : tensor<2xf32>
  } else {
    pd_op.yield %s : tensor<f32>
  }
  return
}

// -----

func.func @f(%c: tensor<i1>, %x: tensor<2xf32>) {
  // expected-error @+1 {{needs an initial value and a region argument of the same type}}
  %0 = pd_op.while %c, %x : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32> {
  ^bb0(%y: tensor<f32>):
    pd_op.yield %c, %x : tensor<i1>, tensor<2xf32>
  }
  return
}

// -----

func.func @f(%c: tensor<i1>, %x: tensor<f32>) {
  // expected-error @+1 {{which differs in rank or element type}}
  %0 = pd_op.while %c, %x : (tensor<i1>, tensor<f32>) -> tensor<2xf32> {
  ^bb0(%y: tensor<2xf32>):
    pd_op.yield %c, %y : tensor<i1>, tensor<2xf32>
  }
  return
}

// -----

func.func @f(%c: tensor<i1>, %x: tensor<2xf32>) {
  // expected-error @+1 {{must yield a boolean condition first}}
  %0 = pd_op.while %c, %x : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32> {
  ^bb0(%y: tensor<2xf32>):
    pd_op.yield %y, %y : tensor<2xf32>, tensor<2xf32>
  }
  return
}
