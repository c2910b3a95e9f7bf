// RUN: pd-opt %s --convert-pd-to-linalg=for-kernels --pd-form-kernels --canonicalize --pd-fuse-kernels \
// RUN:   | FileCheck %s --implicit-check-not=kernel.compute

// A diamond of elementwise ops, into the reduction that reads it.
// CHECK-LABEL: func @into_reduction
// CHECK: kernel.compute "sum"
// CHECK: scf.for
// CHECK-COUNT-1: math.exp
// CHECK-NOT: math.exp
// CHECK: math.tanh
func.func @into_reduction(%x: tensor<?x?xf32>) -> tensor<?xf32> {
  %0 = pd_op.exp %x : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = pd_op.tanh %0 : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %2 = pd_op.multiply %0, %1 : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  %axis = pd_op.full_int_array {value = [1], dtype = i64} : tensor<1xi64>
  %3 = pd_op.sum %2, %axis : (tensor<?x?xf32>, tensor<1xi64>) -> tensor<?xf32>
  return %3 : tensor<?xf32>
}

// Padding goes into a convolution, and the convolution into its epilogue and
// into its place in a concatenation.
// CHECK-LABEL: func @around_convolution
// CHECK: %[[PLACE:.+]] = tensor.extract_slice
// CHECK: kernel.compute "conv2d" outs(%[[PLACE]] :
// CHECK: arith.cmpi ult
// CHECK: arith.maxnumf
// CHECK: kernel.compute "concat"
func.func @around_convolution(%x: tensor<1x8x9x9xf32>, %w: tensor<8x8x3x3xf32>) -> tensor<1x16x9x9xf32> {
  %0 = pd_op.conv2d %x, %w {paddings = [1, 1]} : (tensor<1x8x9x9xf32>, tensor<8x8x3x3xf32>) -> tensor<1x8x9x9xf32>
  %1 = pd_op.relu %0 : (tensor<1x8x9x9xf32>) -> tensor<1x8x9x9xf32>
  %axis = pd_op.full_int_array {value = [1], dtype = i64} : tensor<1xi64>
  %2 = pd_op.concat [%1, %x], %axis : (tensor<1x8x9x9xf32>, tensor<1x8x9x9xf32>, tensor<1xi64>) -> tensor<1x16x9x9xf32>
  return %2 : tensor<1x16x9x9xf32>
}

// Fusing would compute each exponential once for every column.
// CHECK-LABEL: func @no_recomputation
// CHECK: kernel.compute "exp"
// CHECK: kernel.compute "matmul"
func.func @no_recomputation(%x: tensor<?x8xf32>, %w: tensor<8x16xf32>) -> tensor<?x16xf32> {
  %0 = pd_op.exp %x : (tensor<?x8xf32>) -> tensor<?x8xf32>
  %1 = pd_op.matmul %0, %w : (tensor<?x8xf32>, tensor<8x16xf32>) -> tensor<?x16xf32>
  return %1 : tensor<?x16xf32>
}

// Nor should an inner loop read with a stride.
// CHECK-LABEL: func @no_strided_reads
// CHECK: kernel.compute "transpose"
// CHECK: kernel.compute "matmul"
func.func @no_strided_reads(%x: tensor<?x8xf32>, %w: tensor<16x8xf32>) -> tensor<?x16xf32> {
  %0 = pd_op.transpose %w {perm = [1, 0]} : (tensor<16x8xf32>) -> tensor<8x16xf32>
  %1 = pd_op.matmul %x, %0 : (tensor<?x8xf32>, tensor<8x16xf32>) -> tensor<?x16xf32>
  return %1 : tensor<?x16xf32>
}
