// RUN: pd-opt %s --pd-fuse --pd-fuse | FileCheck %s

!rows = tensor<?x4xf32>
!weights = tensor<4x4xf32>

// CHECK-LABEL: @placed_at_the_last_op
// CHECK-NEXT: %[[LATE:.*]] = pd_op.exp %arg0
// CHECK-NEXT: %[[FUSED:.*]] = pd_op.fused -> tensor<?x4xf32> {
// CHECK-NEXT:   pd_op.matmul
// CHECK-NEXT:   %[[RELU:.*]] = pd_op.relu
// CHECK-NEXT:   %[[SUM:.*]] = pd_op.add %[[LATE]], %[[RELU]]
// CHECK-NEXT:   pd_op.yield %[[SUM]]
// CHECK-NEXT: }
// CHECK-NEXT: pd_op.softmax %[[FUSED]]
func.func @placed_at_the_last_op(%x: !rows, %w: !weights) -> !rows {
  %0 = pd_op.matmul %x, %w : (!rows, !weights) -> !rows
  %1 = pd_op.relu %0 : (!rows) -> !rows
  %2 = pd_op.exp %x : (!rows) -> !rows
  %3 = pd_op.add %2, %1 : (!rows, !rows) -> !rows
  %4 = pd_op.softmax %3 : (!rows) -> !rows
  return %4 : !rows
}

// CHECK-LABEL: @later_op_takes_the_sum
// CHECK-NEXT: %[[FIRST:.*]] = pd_op.matmul %arg0, %arg1
// CHECK-NEXT: pd_op.fused
// CHECK-NEXT:   %[[SECOND:.*]] = pd_op.matmul %arg0, %arg2
// CHECK-NEXT:   pd_op.add %[[FIRST]], %[[SECOND]]
func.func @later_op_takes_the_sum(%x: !rows, %v: !weights, %w: !weights) -> !rows {
  %0 = pd_op.matmul %x, %v : (!rows, !weights) -> !rows
  %1 = pd_op.matmul %x, %w : (!rows, !weights) -> !rows
  %2 = pd_op.add %0, %1 : (!rows, !rows) -> !rows
  return %2 : !rows
}

// CHECK-LABEL: @ends_at_a_shared_value
// CHECK: pd_op.relu
// CHECK-NEXT: pd_op.yield
// CHECK: pd_op.exp
func.func @ends_at_a_shared_value(%x: !rows, %w: !weights) -> (!rows, !rows) {
  %0 = pd_op.matmul %x, %w : (!rows, !weights) -> !rows
  %1 = pd_op.relu %0 : (!rows) -> !rows
  %2 = pd_op.exp %1 : (!rows) -> !rows
  return %1, %2 : !rows, !rows
}

// The types agree, but the product may have one row where `y` has more.
// CHECK-LABEL: @may_be_broadcast
// CHECK-NEXT: pd_op.matmul
// CHECK-NEXT: pd_op.add
func.func @may_be_broadcast(%x: !rows, %w: !weights, %y: !rows) -> !rows {
  %0 = pd_op.matmul %x, %w : (!rows, !weights) -> !rows
  %1 = pd_op.add %0, %y : (!rows, !rows) -> !rows
  return %1 : !rows
}
