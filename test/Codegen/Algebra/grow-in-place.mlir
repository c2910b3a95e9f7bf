// RUN: pd-opt %s --convert-pd-to-linalg=for-kernels --pd-grow-in-place --pd-fusion-pipeline --pd-buffers-pipeline | FileCheck %s
// RUN: echo 'func.func @f(%%a: tensor<?xf32>) { %%0 = rt.resize %%a[] : tensor<?xf32> to tensor<?xf32> return }' \
// RUN:   | not pd-opt 2>&1 | FileCheck %s --check-prefix=INVALID

// INVALID: 'rt.resize' op needs an extent for each axis

!array = tensor<?x?xf32>

// The loop allocates nothing, and passes on the buffer that it has resized.
// CHECK-LABEL: func @appends
// CHECK: scf.while
// CHECK-NOT: memref.alloc
// CHECK: ^bb0(%[[OLD:[^:]+]]: memref<?x?xf32>
// CHECK-NOT: memref.alloc
// CHECK: %[[NEW:.+]] = rt.resize %[[OLD]]
// CHECK-NOT: memref.alloc
// CHECK: scf.yield %[[NEW]]
func.func @appends(%item: tensor<?xf32>, %again: tensor<i1>) -> !array {
  %empty = pd_op.create_array : !array
  %0 = pd_op.while %again, %empty : (tensor<i1>, !array) -> !array {
  ^bb0(%items: !array):
    %length = pd_op.array_length %items : (!array) -> tensor<1xi64>
    %more = pd_op.array_write %items, %item, %length : (!array, tensor<?xf32>, tensor<1xi64>) -> !array
    pd_op.yield %again, %more : tensor<i1>, !array
  }
  return %0 : !array
}

// CHECK-LABEL: func @outside_a_loop
// CHECK-NOT: rt.resize
func.func @outside_a_loop(%items: !array, %item: tensor<?xf32>, %i: tensor<1xi64>) -> !array {
  %0 = pd_op.array_write %items, %item, %i : (!array, tensor<?xf32>, tensor<1xi64>) -> !array
  return %0 : !array
}
