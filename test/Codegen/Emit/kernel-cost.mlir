// RUN: pd-opt %s --split-input-file --convert-pd-to-linalg=for-kernels --pd-fusion-pipeline --pd-buffers-pipeline \
// RUN:   --pd-emit-kernels --canonicalize | FileCheck %s

// Each operand counts once, however often it is read.
// CHECK-LABEL: func @matmul
// CHECK: rt.count flops %c210 bytes %c284
// CHECK: rt.launch
func.func @matmul(%x: tensor<3x5xf32>, %w: tensor<5x7xf32>) -> tensor<3x7xf32> {
  %0 = pd_op.matmul %x, %w : (tensor<3x5xf32>, tensor<5x7xf32>) -> tensor<3x7xf32>
  return %0 : tensor<3x7xf32>
}

// -----

// CHECK-LABEL: func @dynamic
// CHECK: %[[BYTES:.+]] = arith.muli %{{.+}}, %c48
// CHECK: rt.count flops %{{.+}} bytes %[[BYTES]]
func.func @dynamic(%x: tensor<?x3xf64>) -> tensor<?x3xf64> {
  %0 = pd_op.sqrt %x : (tensor<?x3xf64>) -> tensor<?x3xf64>
  return %0 : tensor<?x3xf64>
}

// -----

// A slice does no arithmetic, and reads only what it takes.
// CHECK-LABEL: func @slice
// CHECK: rt.count flops %c0 bytes %c80
func.func @slice(%x: tensor<100xf32>) -> tensor<10xf32> {
  %0 = tensor.extract_slice %x[0] [10] [3] : tensor<100xf32> to tensor<10xf32>
  return %0 : tensor<10xf32>
}
