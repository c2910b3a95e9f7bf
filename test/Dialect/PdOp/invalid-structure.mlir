// RUN: pd-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{needs a dense value or a resource}}
%0 = pd_op.constant sparse<[[0]], [1.0]> : tensor<2xf32>

// -----

// expected-error @+1 {{has a resource that does not hold a 'tensor<2xf32>'}}
%0 = pd_op.parameter "w" dense_resource<short> : tensor<2xf32>

{-#
  dialect_resources: { builtin: { short: "0x040000000000803F" } }
#-}

// -----

func.func @yield_of_another_type(%x: tensor<2xf32>) {
  // expected-error @+1 {{must yield a value of its result type}}
  %0 = pd_op.fused -> tensor<?xf32> {
    pd_op.yield %x : tensor<2xf32>
  }
  return
}

// -----

func.func @stray_yield() {
  // expected-error @+1 {{expects parent op to be one of 'pd_op.fused, pd_op.if, pd_op.while'}}
  pd_op.yield
}

// -----

// expected-error @+1 {{argument 0 has an unknown or malformed attribute "pd_op.size"}}
func.func @unknown_attribute(%x: tensor<?xf32> {pd_op.size = 1}) {
  return
}

// -----

// expected-error @+1 {{argument 0 has an unknown or malformed attribute "pd_op.name"}}
func.func @name_that_is_no_string(%x: tensor<?xf32> {pd_op.name = 1}) {
  return
}

// -----

// expected-error @+1 {{argument 0 needs a #pd_op.dim for each of its dimensions}}
func.func @too_few_dims(%x: tensor<?xf32> {pd_op.dims = []}) {
  return
}

// -----

// expected-error @+1 {{argument 0 needs a #pd_op.dim for each of its dimensions}}
func.func @other_dims(%x: tensor<?xf32> {pd_op.dims = ["N"]}) {
  return
}

// -----

// expected-error @+1 {{a dimension needs 0 <= min <= max < 2^31}}
#attribute = #pd_op.dim<min = -1>

// -----

// expected-error @+1 {{a dimension needs 0 <= min <= max < 2^31}}
#attribute = #pd_op.dim<min = 3, max = 2>

// -----

// expected-error @+1 {{a dimension needs 0 <= min <= max < 2^31}}
#attribute = #pd_op.dim<max = 2147483648>

// -----

// expected-error @+1 {{a dimension needs 0 < multiple_of < 2^31}}
#attribute = #pd_op.dim<multiple_of = 0>

// -----

// expected-error @+1 {{a shape needs a map of symbols alone, and their names}}
#attribute = #pd_op.shape<(d0) -> (d0), []>

// -----

// expected-error @+1 {{a shape needs a map of symbols alone, and their names}}
#attribute = #pd_op.shape<()[s0] -> (s0), []>

// -----

func.func @missing_size(%x: tensor<?x?xf32>, %n: index) {
  // expected-error @+1 {{needs a size for each dynamic extent}}
  pd_op.bind_shape %x, [%n] : tensor<?x?xf32>
  return
}
