// RUN: pd-opt %s -o %t
// RUN: pd-opt %s --emit-bytecode | pd-opt | diff %t -
// RUN: pd-opt %t --cse | FileCheck %s

!rows = tensor<?x9xf32>

// CHECK-LABEL: @from_a_shape
// CHECK-COUNT-2: pd_op.uniform
// CHECK: pd_op.gaussian %arg0 {dtype = f32, std = 2.0
// CHECK: pd_op.randint
// CHECK: pd_op.randperm
func.func @from_a_shape(%shape: tensor<1xi64>, %low: tensor<1xf32>, %high: tensor<1xf32>)
    -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xi64>, tensor<5xi64>) {
  %0 = pd_op.uniform %shape, %low, %high {dtype = f32}
      : (tensor<1xi64>, tensor<1xf32>, tensor<1xf32>) -> tensor<?xf32>
  %1 = pd_op.uniform %shape, %low, %high {dtype = f32}
      : (tensor<1xi64>, tensor<1xf32>, tensor<1xf32>) -> tensor<?xf32>
  %2 = pd_op.gaussian %shape {std = 2.0, dtype = f32} : (tensor<1xi64>) -> tensor<?xf32>
  %3 = pd_op.randint %shape {low = 0, high = 5, dtype = i64} : (tensor<1xi64>) -> tensor<?xi64>
  %4 = pd_op.randperm {n = 5, dtype = i64} : () -> tensor<5xi64>
  return %0, %1, %2, %3, %4 : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xi64>, tensor<5xi64>
}

// CHECK-LABEL: @from_a_tensor
// CHECK: pd_op.bernoulli
// CHECK: pd_op.exponential
// CHECK: pd_op.gumbel_softmax
// CHECK: pd_op.multinomial
func.func @from_a_tensor(%x: !rows, %count: tensor<1xi32>) -> tensor<?x?xi64> {
  %0 = pd_op.bernoulli %x : (!rows) -> !rows
  %1 = pd_op.exponential %0 {lam = 2.0} : (!rows) -> !rows
  %2 = pd_op.gumbel_softmax %1 {temperature = 0.5} : (!rows) -> !rows
  %3 = pd_op.multinomial %2, %count : (!rows, tensor<1xi32>) -> tensor<?x?xi64>
  return %3 : tensor<?x?xi64>
}
