// RUN: pd-opt %s --pd-widen-halves | FileCheck %s

!rows = tensor<?x2xbf16>
!matrix = tensor<2x2xbf16>

// CHECK-LABEL: func @trained
// CHECK: %[[X:.+]] = pd_op.cast %arg0 {dtype = f32}
// CHECK: %[[W:.+]] = pd_op.constant {{.*}} : tensor<2x2xf32>
// CHECK: %[[SUMS:.+]] = pd_op.matmul %[[X]], %[[W]]
// CHECK: %[[Y:.+]] = pd_op.tanh %[[SUMS]]
// CHECK: %[[ROUNDED:.+]] = pd_op.cast %[[Y]] {dtype = bf16}
// CHECK: return %[[ROUNDED]]
func.func @trained(%x: !rows) -> !rows {
  %w = pd_op.constant dense<[[1.1, 0.13], [0.27, 2.1]]> : !matrix
  %0 = pd_op.matmul %x, %w : (!rows, !matrix) -> !rows
  %1 = pd_op.tanh %0 : (!rows) -> !rows
  return %1 : !rows
}

// A count is rounded where Paddle rounds it.
// CHECK-LABEL: func @counting
// CHECK: %[[SUMS:.+]] = pd_op.matmul {{.*}} -> tensor<?x2xf32>
// CHECK: %[[ROUNDED:.+]] = pd_op.cast %[[SUMS]] {dtype = bf16}
// CHECK: pd_op.tanh %[[ROUNDED]]
func.func @counting(%x: !rows) -> !rows {
  %w = pd_op.constant dense<[[1.0, 2.0], [1.0, -1.0]]> : !matrix
  %0 = pd_op.matmul %x, %w : (!rows, !matrix) -> !rows
  %1 = pd_op.tanh %0 : (!rows) -> !rows
  return %1 : !rows
}

// An op that names its type keeps it.
// CHECK-LABEL: func @named_type
// CHECK: pd_op.cast {{.*}} {dtype = f16} : (tensor<?x2xbf16>) -> tensor<?x2xf16>
func.func @named_type(%x: !rows) -> tensor<?x2xf16> {
  %w = pd_op.constant dense<[[1.1, 0.13], [0.27, 2.1]]> : !matrix
  %0 = pd_op.matmul %x, %w : (!rows, !matrix) -> !rows
  %1 = pd_op.cast %0 {dtype = f16} : (!rows) -> tensor<?x2xf16>
  return %1 : tensor<?x2xf16>
}
