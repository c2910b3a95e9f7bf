// RUN: pd-opt %s --convert-pd-to-linalg=for-kernels --pd-fusion-pipeline --pd-buffers-pipeline \
// RUN:   --pd-schedule-kernels=cpu=neoverse-n1 --pd-emit-kernels --split-input-file | FileCheck %s

// A row's four steps are the lanes of one load.
// CHECK-LABEL: func @along_rows
// CHECK: :16 = scf.for
// CHECK-NOT: memref.load
// CHECK: vector.extract %[[ROW:.*]][0] : f32 from vector<4xf32>
// CHECK-NOT: memref.load
// CHECK: vector.extract %[[ROW]][3]
// CHECK-NOT: memref.load
// CHECK: scf.yield
func.func @along_rows(%x: tensor<16x64xf32>, %w: tensor<64x8xf32>) -> tensor<16x8xf32> {
  %0 = pd_op.matmul %x, %w : (tensor<16x64xf32>, tensor<64x8xf32>) -> tensor<16x8xf32>
  return %0 : tensor<16x8xf32>
}

// -----

// A vector would read past the end of an odd row.
// CHECK-LABEL: func @odd_depth
// CHECK-NOT: vector.extract
// CHECK: memref.load
// CHECK-NOT: vector.extract
func.func @odd_depth(%x: tensor<16x63xf32>, %w: tensor<63x8xf32>) -> tensor<16x8xf32> {
  %0 = pd_op.matmul %x, %w : (tensor<16x63xf32>, tensor<63x8xf32>) -> tensor<16x8xf32>
  return %0 : tensor<16x8xf32>
}
