// RUN: pd-opt %s --pd-pack-weights | FileCheck %s

// Rows of the weights are output columns. Panels are two columns wide, and the
// last is filled up.
// CHECK: rt.weight {{.*}} : tensor<3x2xi32> strides [4, 1, 2] -> memref<2x2x2xi32>
// CHECK-NOT: rt.weight
// CHECK: scf.for %[[K:[^ ]+]] =
// CHECK: memref.load %{{.*}}[%{{.*}}, %[[K]], %{{.*}}] : memref<2x2x2xi32>
func.func @panels(%out: memref<3xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i32
  %w = rt.weight dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32> -> memref<3x2xi32>
  kernel.compute "sum" outs(%out : memref<3xi32>) tile <lanes = 2> {
  ^bb0(%j: index):
    %sum = scf.for %k = %c0 to %c2 step %c1 iter_args(%partial = %zero) -> i32 {
      %item = memref.load %w[%j, %k] : memref<3x2xi32>
      %next = arith.addi %partial, %item : i32
      scf.yield %next : i32
    }
    kernel.yield %sum : i32
  }
  return
}
