// RUN: pd-opt %s --split-input-file --verify-diagnostics --canonicalize | FileCheck %s

// CHECK-LABEL: func @becomes_trailing_ones
// CHECK:       pd_op.add %arg0, %{{[0-9]+}} : (tensor<2x3x3xf32>, tensor<3x1xf32>)
func.func @becomes_trailing_ones(%x: tensor<2x3x3xf32>, %y: tensor<3xf32>) -> tensor<2x3x3xf32> {
  %0 = pd_op.add %x, %y {axis = 1} : (tensor<2x3x3xf32>, tensor<3xf32>) -> tensor<2x3x3xf32>
  return %0 : tensor<2x3x3xf32>
}

// -----

// CHECK-LABEL: func @folds
// CHECK:       dense<{{\[}}[1.100000e+01, 1.200000e+01], [2.300000e+01, 2.400000e+01]]>
func.func @folds() -> tensor<2x2xf32> {
  %x = pd_op.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %y = pd_op.constant dense<[10.0, 20.0]> : tensor<2xf32>
  %0 = pd_op.add %x, %y {axis = 0} : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// -----

func.func @mismatch(%x: tensor<2x3x4xf32>, %y: tensor<4xf32>) {
  // expected-error @+1 {{cannot broadcast dimension 1 of [2, 3, 4] and [4, 1]}}
  %0 = pd_op.add %x, %y {axis = 1} : (tensor<2x3x4xf32>, tensor<4xf32>) -> tensor<2x3x4xf32>
  return
}

// -----

func.func @out_of_range(%x: tensor<2x3x4xf32>, %y: tensor<3x4xf32>) {
  // expected-error @+1 {{cannot place [3, 4] at axis 2 of [2, 3, 4]}}
  %0 = pd_op.add %x, %y {axis = 2} : (tensor<2x3x4xf32>, tensor<3x4xf32>) -> tensor<2x3x4xf32>
  return
}
