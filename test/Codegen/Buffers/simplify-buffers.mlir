// RUN: pd-opt %s --pd-simplify-buffers --canonicalize | FileCheck %s

// CHECK-LABEL: func @reshape
// CHECK-SAME: %[[N:[^:]+]]: index
// CHECK-NOT: memref.alloc
// CHECK: memref.reinterpret_cast %{{.*}} to offset: [0], sizes: [%[[N]], 4], strides: [4, 1]
func.func @reshape(%n: index, %x: memref<?xf32>) -> memref<?x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %shape = memref.alloc() : memref<2xindex>
  memref.store %n, %shape[%c0] : memref<2xindex>
  memref.store %c4, %shape[%c1] : memref<2xindex>
  %0 = memref.reshape %x(%shape) : (memref<?xf32>, memref<2xindex>) -> memref<?x4xf32>
  return %0 : memref<?x4xf32>
}

// CHECK-LABEL: func @copy
// CHECK: kernel.compute "copy" outs(%arg1 :
// CHECK: memref.load %arg0
func.func @copy(%x: memref<?xf32>, %y: memref<?xf32>) {
  memref.copy %x, %y : memref<?xf32> to memref<?xf32>
  return
}
