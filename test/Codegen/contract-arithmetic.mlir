// RUN: pd-opt %s --convert-pd-to-linalg --pd-form-kernels --canonicalize --pd-fuse-kernels \
// RUN:   --pd-contract-arithmetic | FileCheck %s

!matrix = tensor<8x8xf32>

// CHECK-LABEL: func @after_a_sum
// CHECK: %[[BIAS:.+]] = tensor.extract %arg2
// CHECK: %[[SUM:.+]] = scf.for {{.*}} iter_args(%[[PARTIAL:.+]] = %[[BIAS]])
// CHECK: math.fma %{{.*}}, %{{.*}}, %[[PARTIAL]]
// CHECK: math.fma %[[SUM]]
// CHECK-NOT: arith.addf
func.func @after_a_sum(%x: !matrix, %w: !matrix, %bias: tensor<8xf32>) -> !matrix {
  %0 = pd_op.matmul %x, %w : (!matrix, !matrix) -> !matrix
  %1 = pd_op.add %0, %bias : (!matrix, tensor<8xf32>) -> !matrix
  %2 = pd_op.multiply %1, %x : (!matrix, !matrix) -> !matrix
  %3 = pd_op.add %2, %w : (!matrix, !matrix) -> !matrix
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
