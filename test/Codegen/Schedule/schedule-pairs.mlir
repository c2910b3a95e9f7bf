// RUN: %draw_weights %s | pd-opt --convert-pd-to-linalg=for-kernels --pd-fusion-pipeline="cpu=znver3 precision=fast" --pd-buffers-pipeline -o %t
// RUN: pd-opt %t --pd-schedule-pipeline=cpu=znver3 | FileCheck %s --check-prefix=SEPARATE
// RUN: pd-opt %t --pd-schedule-pipeline=cpu=alderlake | FileCheck %s --check-prefix=VNNI

// Without an instruction that also adds, the products need registers too.
// SEPARATE: kernel.compute "matmul" {{.*}} tile <lanes = 8, vectors = 2, rows = 4,
// VNNI: kernel.compute "matmul" {{.*}} tile <lanes = 8, vectors = 2, rows = 6,
func.func @pairs(%x: tensor<?x128xf32>) -> tensor<?x128xf32> {
  %w = pd_op.constant dense<DRAWN> : tensor<128x128xf32>
  %0 = pd_op.matmul %x, %w : (tensor<?x128xf32>, tensor<128x128xf32>) -> tensor<?x128xf32>
  return %0 : tensor<?x128xf32>
}
