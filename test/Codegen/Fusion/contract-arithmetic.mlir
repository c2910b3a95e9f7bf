// RUN: %draw_weights %s | pd-opt --convert-pd-to-linalg=for-kernels --pd-form-kernels --canonicalize \
// RUN:   --pd-fuse-kernels --pd-contract-arithmetic | FileCheck %s

!matrix = tensor<8x8xf32>

// CHECK-LABEL: func @after_a_sum
// CHECK: %[[BIAS:.+]] = tensor.extract %arg2
// CHECK: %[[SUM:.+]] = kernel.contract inexact {{.*}} from %[[BIAS]]
// CHECK: math.fma %[[SUM]]
// CHECK-NOT: arith.addf
func.func @after_a_sum(%x: !matrix, %y: !matrix, %bias: tensor<8xf32>) -> !matrix {
  %w = pd_op.constant dense<DRAWN> : tensor<8x8xf32>
  %0 = pd_op.matmul %x, %w : (!matrix, !matrix) -> !matrix
  %1 = pd_op.add %0, %bias : (!matrix, tensor<8xf32>) -> !matrix
  %2 = pd_op.multiply %1, %x : (!matrix, !matrix) -> !matrix
  %3 = pd_op.add %2, %y : (!matrix, !matrix) -> !matrix
  return %3 : !matrix
}

// CHECK-LABEL: func @rounded_as_in_paddle
// CHECK: arith.mulf
// CHECK: arith.addf
func.func @rounded_as_in_paddle(%x: !matrix, %y: !matrix) -> !matrix {
  %0 = pd_op.multiply %x, %y : (!matrix, !matrix) -> !matrix
  %1 = pd_op.add %0, %y : (!matrix, !matrix) -> !matrix
  return %1 : !matrix
}

// CHECK-LABEL: func @shift_then_scale
// CHECK: %[[SUM:.+]] = kernel.contract inexact
// CHECK: %[[SHIFT:.+]] = arith.constant 5.0{{0*}}e-01
// CHECK: math.fma %[[SUM]], %{{.*}}, %[[SHIFT]]
func.func @shift_then_scale(%x: !matrix) -> !matrix {
  %w = pd_op.constant dense<DRAWN> : tensor<8x8xf32>
  %0 = pd_op.matmul %x, %w : (!matrix, !matrix) -> !matrix
  %1 = pd_op.hardswish %0 : (!matrix) -> !matrix
  return %1 : !matrix
}

// The operands may be counts.
// CHECK-LABEL: func @after_an_exact_sum
// CHECK: %[[SUM:.+]] = kernel.contract %
// CHECK: arith.addf %[[SUM]]
// CHECK: arith.mulf
// CHECK: arith.addf
func.func @after_an_exact_sum(%x: !matrix, %y: !matrix, %bias: tensor<8xf32>) -> !matrix {
  %0 = pd_op.matmul %x, %y : (!matrix, !matrix) -> !matrix
  %1 = pd_op.add %0, %bias : (!matrix, tensor<8xf32>) -> !matrix
  %2 = pd_op.multiply %1, %x : (!matrix, !matrix) -> !matrix
  %3 = pd_op.add %2, %y : (!matrix, !matrix) -> !matrix
  return %3 : !matrix
}
