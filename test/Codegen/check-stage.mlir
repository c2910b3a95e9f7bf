// DEFINE: %{check} = not pd-opt %s -o /dev/null --split-input-file --pd-check-stage
// RUN: %{check}=stage=algebra 2>&1 | FileCheck %s --check-prefix=ALGEBRA
// RUN: %{check}=stage=fusion 2>&1 | FileCheck %s --check-prefix=FUSION
// RUN: %{check}=stage=buffers 2>&1 | FileCheck %s --check-prefix=BUFFERS
// RUN: %{check}=stage=bands 2>&1 | FileCheck %s --check-prefix=BANDS
// RUN: %{check}=stage=schedule 2>&1 | FileCheck %s --check-prefix=SCHEDULE
// RUN: %{check}=stage=emit 2>&1 | FileCheck %s --check-prefix=EMIT
// RUN: %{check}=stage=memory 2>&1 | FileCheck %s --check-prefix=MEMORY
// RUN: %{check}=stage=dress 2>&1 | FileCheck %s --check-prefix=UNKNOWN

// UNKNOWN: 'dress' is no stage

func.func @tensors(%x: tensor<4xf32>, %value: f32) {
  // ALGEBRA: 'pd_op.relu' op has not been lowered after the algebra stage
  // BUFFERS: 'pd_op.relu' op has not been bufferized after the buffers stage
  // BANDS: 'pd_op.relu' op has not been bufferized after the bands stage
  %0 = pd_op.relu %x : (tensor<4xf32>) -> tensor<4xf32>
  // FUSION: 'linalg.fill' op has not become a kernel after the fusion stage
  %1 = linalg.fill ins(%value : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @buffers(%value: f32, %x: memref<4x4xf32>) {
  // MEMORY: 'memref.alloc' op gives a buffer that nothing frees after the memory stage
  %0 = memref.alloc() : memref<4x4xf32>
  // BUFFERS: 'onednn.matmul' op has not become a call after the buffers stage
  onednn.matmul ins(%x, %x : memref<4x4xf32>, memref<4x4xf32>) outs(%0 : memref<4x4xf32>)
  // SCHEDULE: 'kernel.compute' op has no tile after the schedule stage
  // EMIT: 'kernel.{{.*}}' op has not been emitted after the emit stage
  kernel.compute "fill" outs(%0 : memref<4x4xf32>) {
  ^bb0(%i: index, %j: index):
    kernel.yield %value : f32
  }
  return
}
