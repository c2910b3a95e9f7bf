// RUN: pd-opt %s -o %t
// RUN: pd-opt %s --emit-bytecode | pd-opt | diff %t -
// RUN: pd-opt %t --canonicalize | FileCheck %s

// CHECK-LABEL: @product
// CHECK: kernel.compute "matmul" outs(%{{.*}} : memref<?x16xf32>)
// CHECK-SAME: tile <lanes = 8, vectors = 2, rows = 6, row_dims = [0], scattered = true>
// CHECK: kernel.contract inexact %{{.*}} = %c0 to %c64 from %arg2 : f32 {
func.func @product(%x: memref<?x64xf32>, %w: memref<64x16xf32>, %bias: f32, %out: memref<?x16xf32>) {
  %c0 = arith.constant 0 : index
  %c64 = arith.constant 64 : index
  kernel.compute "matmul" outs(%out : memref<?x16xf32>)
      tile <rows = 6, lanes = 8, vectors = 2, row_dims = [0], scattered = true> {
  ^bb0(%i: index, %j: index):
    %sum = kernel.contract inexact %k = %c0 to %c64 from %bias : f32 {
      %input = memref.load %x[%i, %k] : memref<?x64xf32>
      %weight = memref.load %w[%k, %j] : memref<64x16xf32>
      kernel.yield %input, %weight : f32, f32
    }
    kernel.yield %sum : f32
  }
  return
}

// CHECK-LABEL: @no_terms
// CHECK-NEXT: %[[RESULT:.+]] = tensor.cast %arg1
// CHECK: kernel.compute "sum" outs(%[[RESULT]] : tensor<4xf32>)
// CHECK-NOT: kernel.contract
// CHECK: kernel.yield %arg0
// CHECK-NOT: tensor.cast
func.func @no_terms(%start: f32, %empty: tensor<?xf32>) -> tensor<4xf32> {
  %0 = kernel.compute "sum" outs(%empty : tensor<?xf32>) {
  ^bb0(%i: index):
    %sum = kernel.contract %k = %i to %i from %start : f32 {
      kernel.yield %start, %start : f32, f32
    }
    kernel.yield %sum : f32
  } -> tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: @no_elements
// CHECK-NEXT: return
func.func @no_elements(%value: f32, %out: memref<0xf32>) {
  kernel.compute "fill" outs(%out : memref<0xf32>) {
  ^bb0(%i: index):
    kernel.yield %value : f32
  }
  return
}
