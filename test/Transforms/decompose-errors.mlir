// RUN: pd-opt %s --pd-decompose --verify-diagnostics
// RUN: not pd-opt %s --pd-decompose=only=relo 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: not pd-opt %s --pd-decompose=except=pd_op.add 2>&1 | FileCheck %s --check-prefix=PRIMITIVE

// UNKNOWN: error: pd-decompose: 'pd_op.relo' is not a known op
// PRIMITIVE: error: pd-decompose: 'pd_op.add' is not a composite op

func.func @reserve_space(%x: tensor<?x4xf32>, %m: tensor<4xf32>) -> tensor<?xui8> {
  // expected-error @+1 {{'pd_op.batch_norm' op cannot be decomposed while result 5 is used}}
  %0:6 = pd_op.batch_norm %x, %m, %m : (tensor<?x4xf32>, tensor<4xf32>, tensor<4xf32>)
      -> (tensor<?x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<?xui8>)
  return %0#5 : tensor<?xui8>
}
