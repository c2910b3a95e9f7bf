// RUN: pd-opt %s --convert-pd-to-onednn --canonicalize | FileCheck %s
// RUN: pd-opt %s --convert-pd-to-onednn=selective | FileCheck %s --check-prefix=AUTO

// AUTO-NOT: onednn

!scores = tensor<1x4x16x12x12xf32>
!mask = tensor<1x4x1x12x12xf32>

// The operand that repeats goes to the right.
// CHECK-LABEL: func @mask
// CHECK-NOT:   pd_op.expand
// CHECK:       onednn.binary add ins(%arg1, %arg0 : {{.*}}) as [%c4, %c16, %c144], [%c4, %c1, %c144]
func.func @mask(%mask: !mask, %x: !scores) -> !scores {
  %0 = pd_op.add %mask, %x : (!mask, !scores) -> !scores
  return %0 : !scores
}

// CHECK-LABEL: func @both_repeat
// CHECK:       %[[X:.*]] = pd_op.expand %arg0
// CHECK:       onednn.binary sub ins(%[[X]], %arg1 : {{.*}}) as [%c864, %c144], [%c864, %c1]
func.func @both_repeat(%x: tensor<6x1x144xf32>, %y: tensor<6x144x1xf32>) -> tensor<6x144x144xf32> {
  %0 = pd_op.subtract %x, %y : (tensor<6x1x144xf32>, tensor<6x144x1xf32>) -> tensor<6x144x144xf32>
  return %0 : tensor<6x144x144xf32>
}

// CHECK-LABEL: func @rank_4
// CHECK:       %[[Y:.*]] = pd_op.expand %arg1
// CHECK:       onednn.binary div ins(%arg0, %[[Y]] : {{.*}}) as [%c120], [%c120]
func.func @rank_4(%x: tensor<2x3x4x5xf32>, %y: tensor<3x1x5xf32>) -> tensor<2x3x4x5xf32> {
  %0 = pd_op.divide %x, %y : (tensor<2x3x4x5xf32>, tensor<3x1x5xf32>) -> tensor<2x3x4x5xf32>
  return %0 : tensor<2x3x4x5xf32>
}

// CHECK-LABEL: func @types
// CHECK:       onednn.binary mul {{.*}} outs(%{{.*}} : tensor<4xf32>)
// CHECK-NEXT:  pd_op.cast {{.*}} -> tensor<4xbf16>
// CHECK-NEXT:  pd_op.multiply %arg1, %arg1
func.func @types(%x: tensor<4xbf16>, %y: tensor<4xf64>) -> (tensor<4xbf16>, tensor<4xf64>) {
  %0 = pd_op.multiply %x, %x : (tensor<4xbf16>, tensor<4xbf16>) -> tensor<4xbf16>
  %1 = pd_op.multiply %y, %y : (tensor<4xf64>, tensor<4xf64>) -> tensor<4xf64>
  return %0, %1 : tensor<4xbf16>, tensor<4xf64>
}
