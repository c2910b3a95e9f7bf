// RUN: pd-opt %s --convert-pd-to-onednn --verify-diagnostics

func.func @contradiction(%x: tensor<2xf32>, %y: tensor<3xf32>) -> tensor<f32> {
  %0 = pd_op.relu %x : (tensor<2xf32>) -> tensor<?xf32>
  // expected-error @+1 {{has different inner dimensions: 2 must equal 3}}
  %1 = pd_op.matmul %0, %y : (tensor<?xf32>, tensor<3xf32>) -> tensor<f32>
  return %1 : tensor<f32>
}
