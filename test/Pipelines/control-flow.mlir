// RUN: %draw_weights %s | pd-opt --pd-graph-pipeline | FileCheck %s
// RUN: %draw_weights %s | pd-opt --convert-pd-to-linalg=for-kernels --pd-fusion-pipeline \
// RUN:   --pd-buffers-pipeline | FileCheck %s --check-prefix=BUFFERS

!x = tensor<1x8x9x9xf32>

// A body gets its weights folded and its layout chosen.
// CHECK-LABEL: func @body
// CHECK: pd_op.while
// CHECK: pd_op.conv2d {{.*}}NHWC
// CHECK-NEXT: pd_op.relu
func.func @body(%c: tensor<i1>, %x: !x) -> !x {
  %w = pd_op.constant dense<DRAWN> : tensor<8x8x3x3xf32>
  %two = pd_op.constant dense<2.0> : tensor<f32>
  %0 = pd_op.while %c, %x : (tensor<i1>, !x) -> !x {
  ^bb0(%y: !x):
    %1 = pd_op.conv2d %y, %w {paddings = [1, 1]} : (!x, tensor<8x8x3x3xf32>) -> !x
    %2 = pd_op.multiply %1, %two : (!x, tensor<f32>) -> !x
    %3 = pd_op.relu %2 : (!x) -> !x
    pd_op.yield %c, %3 : tensor<i1>, !x
  }
  return %0 : !x
}

!t = tensor<9x4xf32>
!r = tensor<4xf32>
!n = tensor<1xi64>

// The arguments are copied once. An iteration allocates only its new row.
// BUFFERS-LABEL: func @in_place
// BUFFERS: memref.alloc() {{.*}} memref<9x4xf32>
// BUFFERS: scf.while
// BUFFERS-NEXT: scf.condition
// BUFFERS-NOT: memref.alloc() {{.*}} memref<9x4xf32>
func.func @in_place(%c: tensor<i1>, %x: !t, %row: !r, %i: !n, %j: !n) -> (!t, !r) {
  %one = pd_op.constant dense<1> : !n
  %0:2 = pd_op.while %c, %x, %row : (tensor<i1>, !t, !r) -> (!t, !r) {
  ^bb0(%y: !t, %last: !r):
    %next = pd_op.exp %last : (!r) -> !r
    %1 = pd_op.set_value_with_tensor %y, %next, %i, %j, %one {axes = [0], decrease_axes = [0]}
        : (!t, !r, !n, !n, !n) -> !t
    pd_op.yield %c, %1, %next : tensor<i1>, !t, !r
  }
  return %0#0, %0#1 : !t, !r
}
