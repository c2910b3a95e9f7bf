// Every pass that needs shapes reports this, which no op's verifier can see.
// RUN: pd-opt %s --verify-diagnostics --pd-infer-symbolic-shapes
// RUN: pd-opt %s --verify-diagnostics --pd-fold-shapes
// RUN: pd-opt %s --verify-diagnostics --pd-reify-shapes
// RUN: pd-opt %s --verify-diagnostics --pd-auto-layout
// RUN: pd-opt %s --verify-diagnostics --pd-fuse

func.func @off_by_one(%x: tensor<?xf32> {pd_op.dims = [#pd_op.dim<name = "N">]},
                      %y: tensor<1xf32>) -> tensor<f32> {
  %axis = pd_op.full_int_array {value = [0], dtype = i64} : tensor<1xi64>
  %0 = pd_op.concat [%x, %y], %axis : (tensor<?xf32>, tensor<1xf32>, tensor<1xi64>) -> tensor<?xf32>
  // expected-error @+1 {{has different inner dimensions: N must equal N + 1}}
  %1 = pd_op.matmul %x, %0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<f32>
  return %1 : tensor<f32>
}
