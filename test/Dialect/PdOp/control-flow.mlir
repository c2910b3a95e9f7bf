// RUN: pd-opt %s --emit-bytecode | pd-opt | pd-opt --canonicalize | FileCheck %s

// CHECK-LABEL: func @syntax
// CHECK: pd_op.while %arg0, %arg1 : (tensor<i1>, tensor<2xf32>) -> tensor<?xf32> {
// CHECK: pd_op.if %arg0 : tensor<i1> -> tensor<?xf32> {
// CHECK: } else {
func.func @syntax(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<?xf32> {
  %0 = pd_op.while %c, %x : (tensor<i1>, tensor<2xf32>) -> tensor<?xf32> {
  ^bb0(%y: tensor<?xf32>):
    %1 = pd_op.if %c : tensor<i1> -> tensor<?xf32> {
      pd_op.yield %x : tensor<2xf32>
    } else {
      pd_op.yield %y : tensor<?xf32>
    }
    pd_op.yield %c, %1 : tensor<i1>, tensor<?xf32>
  }
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @constant_condition
// CHECK-NEXT: %[[CAST:.+]] = tensor.cast %arg1
// CHECK-NEXT: return %[[CAST]]
func.func @constant_condition(%x: tensor<2xf32>, %y: tensor<3xf32>) -> tensor<?xf32> {
  %c = pd_op.constant dense<false> : tensor<1xi1>
  %0 = pd_op.if %c : tensor<1xi1> -> tensor<?xf32> {
    pd_op.yield %x : tensor<2xf32>
  } else {
    pd_op.yield %y : tensor<3xf32>
  }
  return %0 : tensor<?xf32>
}
