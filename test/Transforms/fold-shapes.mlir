// RUN: pd-opt %s --pd-fold-shapes --mlir-print-local-scope | FileCheck %s
// RUN: pd-opt %s --pd-fold-shapes --canonicalize --pd-infer-symbolic-shapes \
// RUN:   --mlir-print-local-scope | FileCheck %s --check-prefix=AGAIN

// CHECK-LABEL: @constant_contents
// CHECK-NEXT: %[[EXTENT:.*]] = pd_op.constant dense<6> : tensor<1xi32>
// CHECK-NEXT: return %[[EXTENT]]
func.func @constant_contents(%x: tensor<?x6xf32>) -> tensor<1xi32> {
  %one = pd_op.full_int_array {value = [1], dtype = i64} : tensor<1xi64>
  %two = pd_op.full_int_array {value = [2], dtype = i64} : tensor<1xi64>
  %shape = pd_op.shape64 %x : (tensor<?x6xf32>) -> tensor<2xi64>
  %0 = pd_op.slice %shape, %one, %two {axes = [0]}
      : (tensor<2xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %1 = pd_op.cast %0 {dtype = i32} : (tensor<1xi64>) -> tensor<1xi32>
  return %1 : tensor<1xi32>
}

// CHECK-LABEL: @from_the_arguments
// CHECK: %[[N:.*]] = tensor.dim %arg0
// CHECK: %[[TWICE:.*]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[N]]]
// CHECK-NOT: pd_op
// CHECK: %[[FIRST:.*]] = arith.index_cast %[[TWICE]]
// CHECK: %[[SHAPE:.*]] = tensor.from_elements %[[FIRST]],
// CHECK: pd_op.expand %arg1, %[[SHAPE]] {{.*}} -> tensor<?x3xf32>
// AGAIN-LABEL: @from_the_arguments
// AGAIN: pd_op.expand {{.*}}#pd_op.shape<()[s0] -> (s0 * 2, 3), ["arg0[0]"]>
func.func @from_the_arguments(%x: tensor<?x3xf32>, %y: tensor<f32>) -> tensor<?x?xf32> {
  %axis = pd_op.full_int_array {value = [0], dtype = i64} : tensor<1xi64>
  %large = pd_op.concat [%x, %x], %axis
      : (tensor<?x3xf32>, tensor<?x3xf32>, tensor<1xi64>) -> tensor<?x3xf32>
  %shape = pd_op.shape64 %large : (tensor<?x3xf32>) -> tensor<2xi64>
  %0 = pd_op.expand %y, %shape : (tensor<f32>, tensor<2xi64>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// The reshape proves that the shape is [4], and must still be able to check it.
// CHECK-LABEL: @keeps_a_check
// CHECK: tensor.dim %arg0
// CHECK: %[[SHAPE:.*]] = tensor.from_elements
// CHECK: pd_op.reshape %arg1, %[[SHAPE]]
func.func @keeps_a_check(%x: tensor<?xf32>, %y: tensor<2x2xf32>) -> tensor<?xf32> {
  %shape = pd_op.shape64 %x : (tensor<?xf32>) -> tensor<1xi64>
  %0 = pd_op.reshape %y, %shape : (tensor<2x2xf32>, tensor<1xi64>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// The reshape is used only for its shape, but its input must still suit it.
// CHECK-LABEL: @outlives_its_op
// CHECK: cf.assert %{{.*}}, "layer /Net/: 'reshape' op {{.*}} must be a multiple of 4"
// CHECK-NOT: pd_op.reshape
// CHECK: return
func.func @outlives_its_op(%x: tensor<?xf32>) -> tensor<2xi64> {
  %shape = pd_op.full_int_array {value = [-1, 4], dtype = i64} : tensor<2xi64>
  %0 = pd_op.reshape %x, %shape : (tensor<?xf32>, tensor<2xi64>) -> tensor<?x4xf32> loc("/Net/")
  %1 = pd_op.shape64 %0 : (tensor<?x4xf32>) -> tensor<2xi64>
  return %1 : tensor<2xi64>
}

// CHECK-LABEL: @depends_on_data
// CHECK: pd_op.shape64
func.func @depends_on_data(%x: tensor<f32>, %size: tensor<1xi64>) -> tensor<1xi64> {
  %0 = pd_op.expand %x, %size : (tensor<f32>, tensor<1xi64>) -> tensor<?xf32>
  %1 = pd_op.shape64 %0 : (tensor<?xf32>) -> tensor<1xi64>
  return %1 : tensor<1xi64>
}

// CHECK-LABEL: @undoes_reification
// CHECK-NEXT: cf.assert %arg2, "layer /Net/: too small"
// CHECK-NEXT: return
func.func @undoes_reification(%x: tensor<?xf32>, %n: index, %holds: i1) {
  %witness = shape.cstr_require %holds, "too small" loc("/Net/")
  pd_op.bind_shape %x, [%n] : tensor<?xf32>
  return
}

func.func private @declaration(tensor<?xf32>)
