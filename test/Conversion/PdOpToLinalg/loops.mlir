// RUN: pd-opt %s --convert-pd-to-linalg | FileCheck %s --implicit-check-not=pd_op.

// The first loop counts, and the second fills a buffer of that size.
// CHECK-LABEL: @nonzero
// CHECK: %[[COUNT:.*]] = scf.for
// CHECK: %[[ROWS:.*]] = memref.alloc(%[[COUNT]]) : memref<?x1xi64>
// CHECK: scf.for
// CHECK: memref.store %{{.*}}, %[[ROWS]]
// CHECK: bufferization.to_tensor %[[ROWS]] restrict
func.func @nonzero(%x: tensor<?xf32>) -> tensor<?x1xi64> {
  %0 = pd_op.nonzero %x : (tensor<?xf32>) -> tensor<?x1xi64>
  return %0 : tensor<?x1xi64>
}

// CHECK-LABEL: @declared_count
// CHECK: cf.assert %{{.*}}'nonzero' op does not give the 3 items that the rest of the model needs
func.func @declared_count(%x: tensor<?xf32>) -> tensor<3x1xi64> {
  %0 = pd_op.nonzero %x : (tensor<?xf32>) -> tensor<3x1xi64>
  return %0 : tensor<3x1xi64>
}

// The sort's buffer follows from k, however long the row is.
// CHECK-LABEL: @topk
// CHECK: memref.alloc() : memref<2x11xindex>
// CHECK: scf.while
func.func @topk(%x: tensor<100000xf32>) -> tensor<5xi64> {
  %k = pd_op.constant dense<5> : tensor<1xi64>
  %0:2 = pd_op.topk %x, %k : (tensor<100000xf32>, tensor<1xi64>) -> (tensor<5xf32>, tensor<5xi64>)
  return %0#1 : tensor<5xi64>
}
