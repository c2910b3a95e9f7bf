// RUN: pd-opt %s --pd-dequantize-sums=cpu=znver3 | FileCheck %s --check-prefixes=CHECK,AVX2
// RUN: pd-opt %s --pd-dequantize-sums=cpu=znver4 | FileCheck %s --check-prefixes=CHECK,VNNI

!none = tensor<0xf32>
!matrix = tensor<4x4xf32>
!image = tensor<4x4x3x3xf32>

// CHECK-LABEL: func @by_column
// CHECK: %[[SUMS:.+]] = pd_op.matmul %arg0, %arg0
// CHECK: %[[Y:.+]] = pd_op.multiply %[[SUMS]], %{{.+}} : (tensor<4x4xf32>, tensor<4xf32>)
// CHECK: return %[[Y]]
func.func @by_column(%q: !matrix, %one: tensor<1xf32>, %each: tensor<4xf32>) -> !matrix {
  %x:4 = pd_op.dequantize_linear %q, %one, %one {quant_axis = -1}
      : (!matrix, tensor<1xf32>, tensor<1xf32>) -> (!matrix, !none, !none, !none)
  %w:4 = pd_op.dequantize_linear %q, %each, %each {quant_axis = 1}
      : (!matrix, tensor<4xf32>, tensor<4xf32>) -> (!matrix, !none, !none, !none)
  %0 = pd_op.matmul %x#0, %w#0 : (!matrix, !matrix) -> !matrix
  return %0 : !matrix
}

// Each term of a sum has another step.
// CHECK-LABEL: func @by_row
// CHECK-COUNT-2: pd_op.divide
// CHECK-NEXT: %[[Y:.+]] = pd_op.matmul
// CHECK-NEXT: return %[[Y]]
func.func @by_row(%q: !matrix, %one: tensor<1xf32>, %each: tensor<4xf32>) -> !matrix {
  %x:4 = pd_op.dequantize_linear %q, %one, %one {quant_axis = -1}
      : (!matrix, tensor<1xf32>, tensor<1xf32>) -> (!matrix, !none, !none, !none)
  %w:4 = pd_op.dequantize_linear %q, %each, %each {quant_axis = 0}
      : (!matrix, tensor<4xf32>, tensor<4xf32>) -> (!matrix, !none, !none, !none)
  %0 = pd_op.matmul %x#0, %w#0 : (!matrix, !matrix) -> !matrix
  return %0 : !matrix
}

// CHECK-LABEL: func @window
// AVX2: %[[X:.+]] = pd_op.divide
// AVX2: pd_op.conv2d %[[X]], %[[X]]
// VNNI: pd_op.conv2d %arg0, %arg0
func.func @window(%q: !image, %one: tensor<1xf32>) -> !image {
  %x:4 = pd_op.dequantize_linear %q, %one, %one {quant_axis = -1}
      : (!image, tensor<1xf32>, tensor<1xf32>) -> (!image, !none, !none, !none)
  %0 = pd_op.conv2d %x#0, %x#0 {paddings = [1, 1]} : (!image, !image) -> !image
  return %0 : !image
}
