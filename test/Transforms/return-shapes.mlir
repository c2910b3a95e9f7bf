// RUN: pd-opt %s --pd-reify-shapes=return-shapes > %t
// RUN: FileCheck %s < %t
// RUN: mlir-opt %t --convert-shape-constraints --canonicalize | FileCheck %s --check-prefix=LOWERED
// RUN: pd-opt %s --pd-assert-shapes | FileCheck %s --check-prefix=ASSERTED

// CHECK: -> tensor<2xindex>
// CHECK-COUNT-2: shape.cstr_require
// CHECK: %[[ALL:.+]] = shape.assuming_all
// CHECK: shape.assuming %[[ALL]]
// CHECK: tensor.from_elements

// LOWERED-COUNT-2: cf.assert
// LOWERED-NOT: shape.

// ASSERTED: cf.assert {{.*}} breaks a fact
// ASSERTED: cf.assert {{.*}} "'reshape' op cannot reshape
// ASSERTED: pd_op.reshape
func.func @rows(%x: tensor<?xf32> {pd_op.name = "x", pd_op.dims = [#pd_op.dim<min = 1>]})
    -> tensor<?x8xf32> {
  %shape = pd_op.full_int_array {value = [-1, 8], dtype = i64} : tensor<2xi64>
  %0 = pd_op.reshape %x, %shape : (tensor<?xf32>, tensor<2xi64>) -> tensor<?x8xf32>
  return %0 : tensor<?x8xf32>
}
