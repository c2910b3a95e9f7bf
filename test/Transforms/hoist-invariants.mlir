// RUN: pd-opt %s --pd-hoist-invariants | FileCheck %s

!m = tensor<?x4xf32>
!w = tensor<4x4xf32>

// The second product has a constraint, which only matters if the loop runs.
// CHECK: pd_op.matmul %arg1
// CHECK-NEXT: pd_op.relu
// CHECK-NEXT: pd_op.while
// CHECK: pd_op.matmul %arg2
// CHECK-NEXT: pd_op.add
func.func @f(%c: tensor<i1>, %x: !m, %y: tensor<?x?xf32>, %w: !w) -> (!m, !m) {
  %0:2 = pd_op.while %c, %x, %x : (tensor<i1>, !m, !m) -> (!m, !m) {
  ^bb0(%a: !m, %b: !m):
    %1 = pd_op.matmul %x, %w : (!m, !w) -> !m
    %2 = pd_op.relu %1 : (!m) -> !m
    %3 = pd_op.matmul %y, %w : (tensor<?x?xf32>, !w) -> !m
    %4 = pd_op.add %a, %2 : (!m, !m) -> !m
    pd_op.yield %c, %4, %3 : tensor<i1>, !m, !m
  }
  return %0#0, %0#1 : !m, !m
}

// A divisor of zero is an error only if the loop runs, and only for integers.
// CHECK-LABEL: func @divisions
// CHECK: pd_op.divide %arg2
// CHECK-NEXT: pd_op.while
// CHECK: pd_op.floor_divide %arg1
func.func @divisions(%c: tensor<i1>, %n: tensor<i64>, %x: tensor<f32>) -> (tensor<i64>, tensor<f32>) {
  %0:2 = pd_op.while %c, %n, %x : (tensor<i1>, tensor<i64>, tensor<f32>) -> (tensor<i64>, tensor<f32>) {
  ^bb0(%a: tensor<i64>, %b: tensor<f32>):
    %1 = pd_op.floor_divide %n, %n : (tensor<i64>, tensor<i64>) -> tensor<i64>
    %2 = pd_op.divide %x, %x : (tensor<f32>, tensor<f32>) -> tensor<f32>
    pd_op.yield %c, %1, %2 : tensor<i1>, tensor<i64>, tensor<f32>
  }
  return %0#0, %0#1 : tensor<i64>, tensor<f32>
}
