// RUN: pd-opt %s --canonicalize | FileCheck %s --check-prefix=FOLD
// RUN: pd-opt %s --pd-decompose --canonicalize | FileCheck %s --check-prefix=RULE
// RUN: pd-opt %s --pd-infer-symbolic-shapes | FileCheck %s --check-prefix=SHAPE

// FOLD-LABEL: func @copies
// FOLD-NEXT:    return %arg0
func.func @copies(%x: tensor<?xf32>, %p: tensor<1xf32>) -> tensor<?xf32> {
  %0 = pd_op.assign %x : (tensor<?xf32>) -> tensor<?xf32>
  %1:2 = pd_op.dropout %0, %p {mode = "upscale_in_train"}
      : (tensor<?xf32>, tensor<1xf32>) -> (tensor<?xf32>, tensor<?xui8>)
  return %1#0 : tensor<?xf32>
}

// RULE-LABEL: func @dropout_mask
// RULE:         pd_op.constant dense<1> : tensor<{{(3x)?}}ui8>
// RULE-NOT:     pd_op.dropout
func.func @dropout_mask(%x: tensor<3xf32>, %p: tensor<1xf32>) -> tensor<3xui8> {
  %0:2 = pd_op.dropout %x, %p
      : (tensor<3xf32>, tensor<1xf32>) -> (tensor<3xf32>, tensor<3xui8>)
  return %0#1 : tensor<3xui8>
}

// Elements must not cancel.
// RULE-LABEL: func @any_number
// RULE:         %[[TRUE:.*]] = pd_op.cast %arg0 {dtype = i1}
// RULE:         %[[COUNT:.*]] = pd_op.sum %[[TRUE]]
// RULE:         pd_op.greater_than %[[COUNT]]
func.func @any_number(%x: tensor<2xf32>) -> tensor<i1> {
  %0 = pd_op.any %x : (tensor<2xf32>) -> tensor<i1>
  return %0 : tensor<i1>
}

// RULE-LABEL: func @saved_running_statistics
// RULE-DAG:     pd_op.constant dense<0.000000e+00>
// RULE-DAG:     pd_op.constant dense<2.000000e+00>
// RULE-NOT:     pd_op.batch_norm
func.func @saved_running_statistics(%x: tensor<2x3xf32>, %v: tensor<3xf32>)
    -> (tensor<3xf32>, tensor<3xf32>) {
  %0:6 = pd_op.batch_norm %x, %v, %v {is_test = true, epsilon = 0.25}
      : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
      -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>,
          tensor<3xf32>, tensor<?xui8>)
  return %0#3, %0#4 : tensor<3xf32>, tensor<3xf32>
}

!list = tensor<1xi64>

// SHAPE-LABEL: func @contents
func.func @contents(%x: tensor<11xf32>, %one: tensor<f32>) {
  %shape = pd_op.shape64 %x : (tensor<11xf32>) -> !list
  %copy = pd_op.assign %shape : (!list) -> !list
  %four = pd_op.constant dense<4> : !list
  %zero = pd_op.constant dense<0> : !list
  %quotient = pd_op.floor_divide %copy, %four : (!list, !list) -> !list
  %remainder = pd_op.remainder %copy, %four : (!list, !list) -> !list
  %unknown = pd_op.floor_divide %copy, %zero : (!list, !list) -> !list
  // SHAPE: pd_op.expand {{.*}} -> tensor<2xf32>
  %0 = pd_op.expand %one, %quotient : (tensor<f32>, !list) -> tensor<?xf32>
  // SHAPE: pd_op.expand {{.*}} -> tensor<3xf32>
  %1 = pd_op.expand %one, %remainder : (tensor<f32>, !list) -> tensor<?xf32>
  // SHAPE: pd_op.expand {{.*}} -> tensor<?xf32>
  %2 = pd_op.expand %one, %unknown : (tensor<f32>, !list) -> tensor<?xf32>
  return
}
