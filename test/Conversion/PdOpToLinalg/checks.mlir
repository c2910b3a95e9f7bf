// RUN: pd-opt %s --convert-pd-to-linalg | FileCheck %s

// The indices are checked once, and clamped where they are used.
// CHECK-LABEL: func @index
// CHECK: %[[OUTSIDE:.*]] = linalg.generic {{.*}}iterator_types = ["reduction"]
// CHECK: %[[FLAG:.*]] = tensor.extract %[[OUTSIDE]][]
// CHECK: %[[FITS:.*]] = arith.cmpi eq, %[[FLAG]]
// CHECK: cf.assert %[[FITS]], "layer words: 'embedding' op has an index that is out of range"
// CHECK: linalg.generic
// CHECK: arith.minui
// CHECK: tensor.extract %arg1
func.func @index(%ids: tensor<?xi64>, %table: tensor<9x4xf32>) -> tensor<?x4xf32> {
  %0 = pd_op.embedding %ids, %table
      : (tensor<?xi64>, tensor<9x4xf32>) -> tensor<?x4xf32> loc("words")
  return %0 : tensor<?x4xf32>
}

// matmul alone would broadcast a batch of one.
// CHECK-LABEL: func @composite
// CHECK: cf.assert {{.*}}'bmm' op has different batch sizes
func.func @composite(%x: tensor<?x2x2xf32>, %y: tensor<?x2x2xf32>) -> tensor<?x2x2xf32> {
  %0 = pd_op.bmm %x, %y : (tensor<?x2x2xf32>, tensor<?x2x2xf32>) -> tensor<?x2x2xf32>
  return %0 : tensor<?x2x2xf32>
}
