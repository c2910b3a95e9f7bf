// RUN: pd-opt %s --convert-pd-to-onednn --convert-pd-to-linalg | FileCheck %s

// The second conversion sees only a cast where the product was. Its check must not
// run before the one that names the product.

// CHECK-LABEL: func @product
//   CHECK-NOT:   cf.assert
//       CHECK:   cf.assert %{{.*}}, "'matmul' op has different inner dimensions
func.func @product(%x: tensor<2x?xf32>, %w: tensor<3x4xf32>) -> tensor<2x4xf32> {
  %0 = pd_op.matmul %x, %w : (tensor<2x?xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
