// RUN: pd-opt %s --pd-cpu-pipeline="backend=linalg cpu=x86-64-v4" \
// RUN:   | mlir-translate --mlir-to-llvmir | llc | FileCheck %s

// A step of the sum is 16 multiply-adds on whole registers, with no spill.
// CHECK-LABEL: kernel_0:
// CHECK: vfmadd{{.*}}%zmm
// CHECK-NOT: Spill
// CHECK-COUNT-15: vfmadd{{.*}}%zmm
// CHECK-NOT: Spill
// CHECK: {{j[a-z]+}} .LBB
func.func @forward(%x: tensor<16x64xf32>, %w: tensor<64x32xf32>) -> tensor<16x32xf32> {
  %0 = pd_op.matmul %x, %w : (tensor<16x64xf32>, tensor<64x32xf32>) -> tensor<16x32xf32>
  return %0 : tensor<16x32xf32>
}
