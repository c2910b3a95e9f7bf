// RUN: pd-opt %s --split-input-file --convert-pd-to-onednn | FileCheck %s

// CHECK-LABEL: func @weights
//       CHECK:   %[[W:.+]] = pd_op.parameter
//       CHECK:   onednn.matmul ins(%arg0, %[[W]] : tensor<?x?x8xf32>, tensor<4x8xf32>)
//  CHECK-SAME:     {constant_weights, label = "matmul", transpose_rhs}
func.func @weights(%x: tensor<?x?x8xf32>) -> tensor<?x?x4xf32> {
  %w = pd_op.parameter "w" dense_resource<w> : tensor<4x8xf32>
  %0 = pd_op.matmul %x, %w {transpose_y = true}
      : (tensor<?x?x8xf32>, tensor<4x8xf32>) -> tensor<?x?x4xf32>
  return %0 : tensor<?x?x4xf32>
}

// -----

// CHECK-LABEL: func @splat_weights_have_no_fixed_address
//       CHECK:   onednn.matmul {{.*}} {label = "matmul"}
func.func @splat_weights_have_no_fixed_address(%x: tensor<2x8xf32>) -> tensor<2x4xf32> {
  %w = pd_op.full {shape = [8, 4], value = 1.0, dtype = f32} : tensor<8x4xf32>
  %0 = pd_op.matmul %x, %w : (tensor<2x8xf32>, tensor<8x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: func @batches_that_may_broadcast
//       CHECK:   cf.assert {{.*}}cannot broadcast
//       CHECK:   %[[X:.+]] = pd_op.stretch %arg0
//       CHECK:   %[[Y:.+]] = pd_op.stretch %arg1
//       CHECK:   onednn.matmul ins(%[[X]], %[[Y]] :
//  CHECK-SAME:     {label = "matmul", transpose_lhs}
func.func @batches_that_may_broadcast(%x: tensor<?x8x2xf32>, %y: tensor<?x8x4xf32>)
    -> tensor<?x2x4xf32> {
  %0 = pd_op.matmul %x, %y {transpose_x = true}
      : (tensor<?x8x2xf32>, tensor<?x8x4xf32>) -> tensor<?x2x4xf32>
  return %0 : tensor<?x2x4xf32>
}

// -----

// CHECK-LABEL: func @ranks_are_made_equal
//       CHECK:   onednn.matmul ins({{.*}} : tensor<1x?x8xf32>, tensor<3x8x4xf32>)
//       CHECK:   onednn.matmul ins({{.*}} : tensor<5x1x2x8xf32>, tensor<1x3x8x4xf32>)
func.func @ranks_are_made_equal(%x: tensor<?x8xf32>, %y: tensor<3x8x4xf32>,
                                %z: tensor<5x1x2x8xf32>)
    -> (tensor<3x?x4xf32>, tensor<5x3x2x4xf32>) {
  %0 = pd_op.matmul %x, %y : (tensor<?x8xf32>, tensor<3x8x4xf32>) -> tensor<3x?x4xf32>
  %1 = pd_op.matmul %z, %y
      : (tensor<5x1x2x8xf32>, tensor<3x8x4xf32>) -> tensor<5x3x2x4xf32>
  return %0, %1 : tensor<3x?x4xf32>, tensor<5x3x2x4xf32>
}

// -----

// A vector becomes a row, whatever its transpose attribute says.

// CHECK-LABEL: func @vectors
//       CHECK:   %[[A:.+]] = onednn.matmul ins({{.*}} : tensor<1x1x8xf32>, tensor<?x8x8xf32>)
//  CHECK-SAME:     : tensor<?x1x8xf32>) {label = "matmul"}
//       CHECK:   pd_op.reshape %[[A]], {{.*}} -> tensor<?x8xf32>
//       CHECK:   %[[B:.+]] = onednn.matmul ins({{.*}} : tensor<?x8x8xf32>, tensor<1x8xf32>)
//  CHECK-SAME:     : tensor<?x8x1xf32>) {label = "matmul", transpose_rhs}
//       CHECK:   pd_op.reshape %[[B]], {{.*}} -> tensor<?x8xf32>
//       CHECK:   %[[C:.+]] = onednn.matmul ins({{.*}} : tensor<1x8xf32>, tensor<1x8xf32>)
//  CHECK-SAME:     : tensor<1x1xf32>) {label = "matmul", transpose_rhs}
//       CHECK:   pd_op.reshape %[[C]], {{.*}} -> tensor<f32>
func.func @vectors(%v: tensor<8xf32>, %m: tensor<?x8x8xf32>)
    -> (tensor<?x8xf32>, tensor<?x8xf32>, tensor<f32>) {
  %0 = pd_op.matmul %v, %m {transpose_x = true}
      : (tensor<8xf32>, tensor<?x8x8xf32>) -> tensor<?x8xf32>
  %1 = pd_op.matmul %m, %v : (tensor<?x8x8xf32>, tensor<8xf32>) -> tensor<?x8xf32>
  %2 = pd_op.matmul %v, %v : (tensor<8xf32>, tensor<8xf32>) -> tensor<f32>
  return %0, %1, %2 : tensor<?x8xf32>, tensor<?x8xf32>, tensor<f32>
}

// -----

!deep = tensor<1x1x1x1x1x1x1x1x1x1x1x2x2xf32>

// CHECK-LABEL: func @beyond_onednn
//   CHECK-NOT:   onednn.
func.func @beyond_onednn(%x: tensor<2x2xi32>, %y: !deep) -> (tensor<2x2xi32>, !deep) {
  %0 = pd_op.matmul %x, %x : (tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  %1 = pd_op.matmul %y, %y : (!deep, !deep) -> !deep
  return %0, %1 : tensor<2x2xi32>, !deep
}
