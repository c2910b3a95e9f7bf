// RUN: pd-opt %s --split-input-file --pd-infer-symbolic-shapes --verify-diagnostics | FileCheck %s
// RUN: pd-opt %s --split-input-file --pd-reify-shapes --verify-diagnostics | FileCheck %s --check-prefix=CHECKS

!m = tensor<?x?xf32>

// The first value grows, and the second only follows it in the next iteration.
// CHECK-LABEL: func @loop
// CHECK: pd_op.while
// CHECK-SAME: (s1, s0), ["arg1[1]", "s{{[0-9]+}}"]>
// CHECK-SAME: (s1, s0), ["arg1[1]", "s{{[0-9]+}}"]>
// CHECK-SAME: (s0, s1), ["arg1[0]", "arg1[1]"]>
func.func @loop(%c: tensor<i1>, %x: !m) -> (!m, !m, !m) {
  %axis = pd_op.constant dense<0> : tensor<1xi32>
  %0:3 = pd_op.while %c, %x, %x, %x : (tensor<i1>, !m, !m, !m) -> (!m, !m, !m) {
  ^bb0(%a: !m, %b: !m, %kept: !m):
    %more = pd_op.concat [%a, %x], %axis : (!m, !m, tensor<1xi32>) -> !m
    %same = pd_op.relu %kept : (!m) -> !m
    pd_op.yield %c, %more, %a, %same : tensor<i1>, !m, !m, !m
  }
  return %0#0, %0#1, %0#2 : !m, !m, !m
}

// -----

!v = tensor<?xf32>

// What a branch needs is checked there, and proves nothing afterwards.
// CHECK-LABEL: func @scoped
// CHECK: pd_op.relu {{.*}} -> tensor<?xf32>
// CHECKS-LABEL: func @scoped
// CHECKS-NOT: shape.cstr_require
// CHECKS: pd_op.if
// CHECKS: shape.cstr_require {{.*}} must equal 3
// CHECKS: } else {
// CHECKS-NOT: shape.cstr_require
func.func @scoped(%c: tensor<i1>, %x: !v, %w: tensor<3xf32>, %s: tensor<f32>) -> (tensor<f32>, !v) {
  %0 = pd_op.if %c : tensor<i1> -> tensor<f32> {
    %1 = pd_op.matmul %x, %w : (!v, tensor<3xf32>) -> tensor<f32>
    pd_op.yield %1 : tensor<f32>
  } else {
    pd_op.yield %s : tensor<f32>
  }
  %2 = pd_op.relu %x : (!v) -> !v
  return %0, %2 : tensor<f32>, !v
}

// -----

func.func @declared(%c: tensor<i1>, %x: tensor<2xf32>, %y: tensor<3xf32>) {
  // expected-error @+1 {{'pd_op.while' op declares another extent for result 0}}
  %0 = pd_op.while %c, %x : (tensor<i1>, tensor<2xf32>) -> tensor<2xf32> {
  ^bb0(%z: tensor<2xf32>):
    pd_op.yield %c, %y : tensor<i1>, tensor<3xf32>
  }
  return
}
