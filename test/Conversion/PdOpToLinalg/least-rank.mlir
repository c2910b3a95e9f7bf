// RUN: pd-opt %s --convert-pd-to-linalg | FileCheck %s

!x = tensor<2x3x4xf32>

// CHECK-LABEL: func @broadcast
// CHECK:       linalg.generic {{.*}} outs(%{{.*}} : tensor<6x4xf32>)
func.func @broadcast(%x: !x, %y: tensor<4xf32>) -> !x {
  %0 = pd_op.add %x, %y : (!x, tensor<4xf32>) -> !x
  return %0 : !x
}

// CHECK-LABEL: func @transpose
// CHECK:       linalg.transpose ins(%{{.*}} : tensor<6x4xf32>) outs(%{{.*}} : tensor<4x6xf32>)
func.func @transpose(%x: !x) -> tensor<4x2x3xf32> {
  %0 = pd_op.transpose %x {perm = [2, 0, 1]} : (!x) -> tensor<4x2x3xf32>
  return %0 : tensor<4x2x3xf32>
}

// A reshape would keep these from fusing.
// CHECK-LABEL: func @neighbours
// CHECK-NOT:   shape
// CHECK:       return
func.func @neighbours(%x: !x, %y: tensor<4xf32>) -> !x {
  %0 = pd_op.add %x, %y : (!x, tensor<4xf32>) -> !x
  %1 = pd_op.multiply %0, %y : (!x, tensor<4xf32>) -> !x
  return %1 : !x
}
