// RUN: pd-opt %s --resolve-ranked-shaped-type-result-dims --cse | FileCheck %s

// The result has the destination's shape, and an op on tensors has no effects.
// CHECK-LABEL: @shape
// CHECK-SAME: %[[OUT:[^:]*]]: tensor<?x6xf32>)
// CHECK-NOT: onednn
// CHECK: tensor.dim %[[OUT]]
func.func @shape(%a: tensor<?x4xf32>, %b: tensor<4x6xf32>, %out: tensor<?x6xf32>) -> index {
  %c0 = arith.constant 0 : index
  %y = onednn.matmul ins(%a, %b : tensor<?x4xf32>, tensor<4x6xf32>) outs(%out : tensor<?x6xf32>)
  %rows = tensor.dim %y, %c0 : tensor<?x6xf32>
  return %rows : index
}

// CHECK-LABEL: @writes
// CHECK: memref.load
// CHECK: onednn.matmul
// CHECK: memref.load
func.func @writes(%a: memref<4x4xf32>, %out: memref<4x4xf32>, %i: index) -> (f32, f32) {
  %before = memref.load %out[%i, %i] : memref<4x4xf32>
  onednn.matmul ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%out : memref<4x4xf32>)
  %after = memref.load %out[%i, %i] : memref<4x4xf32>
  return %before, %after : f32, f32
}
