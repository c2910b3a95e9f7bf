// DEFINE: %{schedule} = pd-opt %s --convert-pd-to-linalg --pd-kernel-pipeline --pd-schedule-kernels
// RUN: %{schedule}=cpu=x86-64-v2 | FileCheck %s --check-prefixes=CHECK,SSE
// RUN: %{schedule}=cpu=x86-64-v3 | FileCheck %s --check-prefixes=CHECK,AVX2
// RUN: %{schedule}=cpu=x86-64-v4 | FileCheck %s --check-prefixes=CHECK,AVX512
// RUN: not %{schedule}=cpu=abacus 2>&1 | FileCheck %s --check-prefix=UNKNOWN

// UNKNOWN: error: unknown CPU 'abacus'

// CHECK-LABEL: func @contraction
// SSE: pd.tile = {lanes = 4 : i64, rows = 6 : i64, vectors = 2 : i64}
// AVX2: pd.tile = {lanes = 8 : i64, rows = 6 : i64, vectors = 2 : i64}
// AVX512: pd.tile = {lanes = 16 : i64, rows = 8 : i64, vectors = 2 : i64}
func.func @contraction(%x: tensor<?x64xf32>, %w: tensor<64x64xf32>) -> tensor<?x64xf32> {
  %0 = pd_op.matmul %x, %w : (tensor<?x64xf32>, tensor<64x64xf32>) -> tensor<?x64xf32>
  return %0 : tensor<?x64xf32>
}

// CHECK-LABEL: func @three_vectors_wide
// AVX2: pd.tile = {lanes = 8 : i64, rows = 4 : i64, vectors = 3 : i64}
func.func @three_vectors_wide(%x: tensor<?x64xf32>, %w: tensor<64x24xf32>) -> tensor<?x24xf32> {
  %0 = pd_op.matmul %x, %w : (tensor<?x64xf32>, tensor<64x24xf32>) -> tensor<?x24xf32>
  return %0 : tensor<?x24xf32>
}

// CHECK-LABEL: func @contiguous_reduction
// AVX2: pd.tile = {across, lanes = 4 : i64, rows = 1 : i64, vectors = 1 : i64}
func.func @contiguous_reduction(%x: tensor<?x?xf64>) -> tensor<?xf64> {
  %axis = pd_op.full_int_array {value = [1], dtype = i64} : tensor<1xi64>
  %0 = pd_op.sum %x, %axis : (tensor<?x?xf64>, tensor<1xi64>) -> tensor<?xf64>
  return %0 : tensor<?xf64>
}
