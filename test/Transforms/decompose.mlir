// RUN: pd-opt %s --pd-decompose --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   | FileCheck %s --implicit-check-not=pd_op.softmax --implicit-check-not=pd_op.mean \
// RUN:       --implicit-check-not=pd_op.batch_norm --implicit-check-not=pd_op.unsqueeze \
// RUN:       --implicit-check-not=pd_op.expand
// RUN: pd-opt %s --pd-decompose=only=batch_norm,pd_op.relu | FileCheck %s --check-prefix=SOME
// RUN: pd-opt %s --pd-decompose=except=pd_op.softmax,mean | FileCheck %s --check-prefix=SOME

// CHECK-LABEL: @keeps_location
// CHECK: pd_op.max %arg0{{.*}} loc("head")
// CHECK: pd_op.exp {{.*}} loc("head")
// CHECK: pd_op.sum {{.*}} loc("head")
// SOME-LABEL: @keeps_location
// SOME-NEXT: pd_op.softmax
func.func @keeps_location(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %0 = pd_op.softmax %x : (tensor<?x4xf32>) -> tensor<?x4xf32> loc("head")
  return %0 : tensor<?x4xf32>
}

// Batch statistics are means, which are composite too.
// CHECK-LABEL: @to_a_fixed_point
// CHECK-COUNT-2: pd_op.sum
// SOME-LABEL: @to_a_fixed_point
// SOME-NOT: pd_op.batch_norm
// SOME-COUNT-2: pd_op.mean
func.func @to_a_fixed_point(%x: tensor<?x4x?xf32>, %m: tensor<4xf32>) -> tensor<?x4x?xf32> {
  %0:6 = pd_op.batch_norm %x, %m, %m : (tensor<?x4x?xf32>, tensor<4xf32>, tensor<4xf32>)
      -> (tensor<?x4x?xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<?xui8>)
  return %0#0 : tensor<?x4x?xf32>
}

// The saved statistics are unused, so no `expand` is left of them.
// CHECK-LABEL: @passes_a_result_through
// CHECK: %[[OUT:.*]] = pd_op.multiply
// CHECK-NEXT: return %[[OUT]], %arg1
func.func @passes_a_result_through(%x: tensor<?x4xf32>, %m: tensor<4xf32>)
    -> (tensor<?x4xf32>, tensor<4xf32>) {
  %0:6 = pd_op.batch_norm %x, %m, %m {is_test = true} : (tensor<?x4xf32>, tensor<4xf32>, tensor<4xf32>)
      -> (tensor<?x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<?xui8>)
  return %0#0, %0#1 : tensor<?x4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @inside_fused
// CHECK: pd_op.matmul
// CHECK: %[[RELU:.*]] = pd_op.fmax
// CHECK-NEXT: pd_op.yield %[[RELU]] : tensor<?x?xf32>
// SOME-LABEL: @inside_fused
// SOME: pd_op.fmax
func.func @inside_fused(%x: tensor<4x4xf32>) -> tensor<?x?xf32> {
  %0 = pd_op.fused -> tensor<?x?xf32> {
    %1 = pd_op.matmul %x, %x : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %2 = pd_op.relu %1 : (tensor<4x4xf32>) -> tensor<?x?xf32>
    pd_op.yield %2 : tensor<?x?xf32>
  }
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: @keeps_a_declared_extent
// CHECK: pd_op.fmax {{.*}} -> tensor<3xf32>
// CHECK-NEXT: return
func.func @keeps_a_declared_extent(%x: tensor<?xf32>) -> tensor<3xf32> {
  %0 = pd_op.relu %x : (tensor<?xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: @casts_for_other_dialects
// CHECK: %[[RELU:.*]] = pd_op.fmax {{.*}} -> tensor<3xf32>
// CHECK: %[[CAST:.*]] = tensor.cast %[[RELU]] : tensor<3xf32> to tensor<?xf32>
// CHECK: %[[EXP:.*]] = pd_op.exp %[[RELU]]
// CHECK: return %[[CAST]], %[[EXP]]
func.func @casts_for_other_dialects(%x: tensor<3xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %0 = pd_op.relu %x : (tensor<3xf32>) -> tensor<?xf32>
  %1 = pd_op.exp %0 : (tensor<?xf32>) -> tensor<?xf32>
  return %0, %1 : tensor<?xf32>, tensor<?xf32>
}
