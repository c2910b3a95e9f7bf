// RUN: pd-opt %s --split-input-file --resolve-ranked-shaped-type-result-dims \
// RUN:   --canonicalize --cse --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func @through_several_ops
//   CHECK-NOT:   pd_op
//       CHECK:   %[[H:.+]] = tensor.dim %arg0, %c2
//       CHECK:   %[[OUT:.+]] = affine.apply affine_map<()[s0] -> ((s0 + 1) floordiv 2)>()[%[[H]]]
//  CHECK-NEXT:   return %[[OUT]]
func.func @through_several_ops(%x: tensor<1x3x?x8xf32>, %w: tensor<4x3x3x3xf32>) -> index {
  %c0 = arith.constant 0 : index
  %0 = pd_op.conv2d %x, %w {strides = [2, 2], paddings = [1, 1]}
      : (tensor<1x3x?x8xf32>, tensor<4x3x3x3xf32>) -> tensor<1x4x?x4xf32>
  %1 = pd_op.relu %0 : (tensor<1x4x?x4xf32>) -> tensor<1x4x?x4xf32>
  %2 = pd_op.transpose %1 {perm = [2, 0, 1, 3]}
      : (tensor<1x4x?x4xf32>) -> tensor<?x1x4x4xf32>
  %3 = tensor.dim %2, %c0 : tensor<?x1x4x4xf32>
  return %3 : index
}

// -----

// CHECK-LABEL: func @broadcast
//   CHECK-DAG:   %[[X:.+]] = tensor.dim %arg0
//   CHECK-DAG:   %[[Y:.+]] = tensor.dim %arg1
//       CHECK:   %[[IS_ONE:.+]] = arith.cmpi eq, %[[X]], %c1
//       CHECK:   %[[OUT:.+]] = arith.select %[[IS_ONE]], %[[Y]], %[[X]]
//  CHECK-NEXT:   return %[[OUT]]
func.func @broadcast(%x: tensor<?xf32>, %y: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %0 = pd_op.add %x, %y : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  return %1 : index
}

// -----

// CHECK-LABEL: func @product
//   CHECK-DAG:   %[[ROWS:.+]] = tensor.dim %arg0, %c0
//   CHECK-DAG:   %[[COLUMNS:.+]] = tensor.dim %arg0, %c1
//       CHECK:   %[[OUT:.+]] = arith.muli %[[ROWS]], %[[COLUMNS]]
//  CHECK-NEXT:   return %[[OUT]]
func.func @product(%x: tensor<?x?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %0 = pd_op.flatten %x : (tensor<?x?xf32>) -> tensor<?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  return %1 : index
}

// -----

// CHECK-LABEL: func @shape_operand
//       CHECK:   %[[ITEM:.+]] = tensor.extract %arg1[%c1]
//       CHECK:   %[[OUT:.+]] = arith.index_cast %[[ITEM]]
//  CHECK-NEXT:   return %[[OUT]]
func.func @shape_operand(%value: tensor<1xf32>, %shape: tensor<2xi64>) -> index {
  %c1 = arith.constant 1 : index
  %0 = pd_op.full_with_tensor %value, %shape {dtype = f32}
      : (tensor<1xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  %1 = tensor.dim %0, %c1 : tensor<?x?xf32>
  return %1 : index
}

// -----

// CHECK-LABEL: func @more_static_than_its_type
//  CHECK-NEXT:   %[[OUT:.+]] = arith.constant 6 : index
//  CHECK-NEXT:   return %[[OUT]]
func.func @more_static_than_its_type(%x: tensor<2x3xf32>) -> index {
  %c0 = arith.constant 0 : index
  %0 = pd_op.flatten %x : (tensor<2x3xf32>) -> tensor<?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  return %1 : index
}

// -----

!c = tensor<3xf32>

// Only running the op would reveal the extent of its last result.

// CHECK-LABEL: func @unknown_extent
//       CHECK:   pd_op.batch_norm
//       CHECK:   %[[OUT:.+]] = tensor.dim %reserve_space
//  CHECK-NEXT:   return %[[OUT]]
func.func @unknown_extent(%x: tensor<?x3xf32>, %c: !c) -> index {
  %c0 = arith.constant 0 : index
  %0:6 = pd_op.batch_norm %x, %c, %c
      : (tensor<?x3xf32>, !c, !c) -> (tensor<?x3xf32>, !c, !c, !c, !c, tensor<?xui8>)
  %1 = tensor.dim %0#5, %c0 : tensor<?xui8>
  return %1 : index
}
