// RUN: pd-opt %s --split-input-file --convert-pd-to-linalg=for-kernels --pd-fusion-pipeline --pd-buffers-pipeline --pd-emit-kernels \
// RUN:   | FileCheck %s

// CHECK-LABEL: func @short
// CHECK: scf.for {{.*}} iter_args
// CHECK-NOT: scf.for
// CHECK: math.fma
// CHECK-NOT: arith.addf
func.func @short(%x: tensor<320xf32>) -> tensor<f32> {
  %0 = pd_op.matmul %x, %x : (tensor<320xf32>, tensor<320xf32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

// CHECK-LABEL: func @few_blocks
// CHECK: scf.for {{.*}} to %c3 {{.*}} iter_args(%[[TOTAL:.+]] = %{{.*}}) -> (f32)
// CHECK: %[[BLOCK:.+]] = scf.for
// CHECK: math.fma
// CHECK: arith.addf %[[TOTAL]], %[[BLOCK]]
func.func @few_blocks(%x: tensor<768xf32>) -> tensor<f32> {
  %0 = pd_op.matmul %x, %x : (tensor<768xf32>, tensor<768xf32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

// What the total rounds off starts the next block.
// CHECK-LABEL: func @any_length
// CHECK: scf.for {{.*}} -> (f32, f32)
// CHECK: %[[SETTLED:.+]]:2 = scf.for
// CHECK-COUNT-2: arith.subf
// CHECK: scf.for {{.*}} = %[[SETTLED]]#1) -> (f32)
// CHECK: math.fma
func.func @any_length(%x: tensor<?xf32>) -> tensor<f32> {
  %0 = pd_op.matmul %x, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<f32>
  return %0 : tensor<f32>
}
