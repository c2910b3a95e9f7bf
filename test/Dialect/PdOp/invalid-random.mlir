// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @bounds(%a: tensor<1xi64>, %b: tensor<2xf32>, %c: tensor<1xf32>) {
  // expected-error @+1 {{needs one element in 'min' and in 'max'}}
  %0 = pd_op.uniform %a, %b, %c {dtype = f32}
      : (tensor<1xi64>, tensor<2xf32>, tensor<1xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @empty_range(%a: tensor<1xi64>) {
  // expected-error @+1 {{needs from 1 to 2^53 integers from 'low' to 'high'}}
  %0 = pd_op.randint %a {low = 3, high = 3, dtype = i64}
      : (tensor<1xi64>) -> tensor<?xi64>
  return
}

// -----

func.func @negative_count() {
  // expected-error @+1 {{has a negative extent}}
  %0 = pd_op.randperm {n = -1, dtype = i64}
      : () -> tensor<?xi64>
  return
}

// -----

func.func @scalar_weight(%a: tensor<f32>, %b: tensor<1xi32>) {
  // expected-error @+1 {{needs weights along an axis, and one 'num_samples'}}
  %0 = pd_op.multinomial %a, %b
      : (tensor<f32>, tensor<1xi32>) -> tensor<?xi64>
  return
}

// -----

func.func @no_weights(%a: tensor<0xf32>, %b: tensor<1xi32>) {
  // expected-error @+1 {{has too few weights to draw from}}
  %0 = pd_op.multinomial %a, %b {replacement = true}
      : (tensor<0xf32>, tensor<1xi32>) -> tensor<?xi64>
  return
}
