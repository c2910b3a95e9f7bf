// RUN: pd-opt %s --pd-simplify-dims=remarks --verify-diagnostics | FileCheck %s
// A second run finds nothing to remark on.
// RUN: pd-opt %s --pd-simplify-dims | pd-opt --pd-simplify-dims=remarks --verify-diagnostics

// CHECK-LABEL: func @three_operands
// CHECK:       pd_op.lerp {{.*}} : (tensor<2x12x5xf32>, tensor<1x12x5xf32>, tensor<2x12x1xf32>) -> tensor<2x12x5xf32>
// CHECK:       pd_op.reshape {{.*}} -> tensor<2x3x4x5xf32>
func.func @three_operands(%x: tensor<2x3x4x5xf32>, %y: tensor<1x3x4x5xf32>,
                          %z: tensor<2x3x4x1xf32>) -> tensor<2x3x4x5xf32> {
  // expected-remark @+1 {{lerp of [2, 3, 4, 5], [1, 3, 4, 5], [2, 3, 4, 1] becomes [2, 12, 5], [1, 12, 5], [2, 12, 1]}}
  %0 = pd_op.lerp %x, %y, %z
      : (tensor<2x3x4x5xf32>, tensor<1x3x4x5xf32>, tensor<2x3x4x1xf32>) -> tensor<2x3x4x5xf32>
  return %0 : tensor<2x3x4x5xf32>
}

// CHECK-LABEL: func @axis
// CHECK:       pd_op.add %{{[0-9]+}}, %{{[0-9]+}} : (tensor<2x120x3xf32>, tensor<1x120x1xf32>)
func.func @axis(%x: tensor<2x10x12x3xf32>, %y: tensor<10x12xf32>) -> tensor<2x10x12x3xf32> {
  // expected-remark @+1 {{becomes [2, 120, 3], [1, 120, 1]}}
  %0 = pd_op.add %x, %y {axis = 1}
      : (tensor<2x10x12x3xf32>, tensor<10x12xf32>) -> tensor<2x10x12x3xf32>
  return %0 : tensor<2x10x12x3xf32>
}

// CHECK-LABEL: func @symbolic
// CHECK:       pd_op.multiply {{.*}} : (tensor<?x8xf32>, tensor<1x8xf32>) -> tensor<?x8xf32>
func.func @symbolic(%x: tensor<?x?x?x8xf32>, %y: tensor<8xf32>) -> tensor<?x?x?x8xf32> {
  // expected-remark @+1 {{, 8], [1, 8]}}
  %0 = pd_op.multiply %x, %y : (tensor<?x?x?x8xf32>, tensor<8xf32>) -> tensor<?x?x?x8xf32>
  return %0 : tensor<?x?x?x8xf32>
}

// Either first extent may be 1.
// CHECK-LABEL: func @undecided
// CHECK:       cf.assert {{.*}}cannot broadcast dimension 0
// CHECK:       pd_op.add {{.*}} : (tensor<?x6xf32>, tensor<?x6xf32>)
func.func @undecided(%x: tensor<?x2x3xf32>, %y: tensor<?x2x3xf32>) -> tensor<?x2x3xf32> {
  // expected-remark @+1 {{, 6]}}
  %0 = pd_op.add %x, %y : (tensor<?x2x3xf32>, tensor<?x2x3xf32>) -> tensor<?x2x3xf32>
  return %0 : tensor<?x2x3xf32>
}

// CHECK-LABEL: func @expand
// CHECK:       pd_op.expand {{.*}} : (tensor<1x20xf32>, tensor<2xi64>) -> tensor<6x20xf32>
func.func @expand(%x: tensor<4x5xf32>) -> tensor<2x3x4x5xf32> {
  %shape = pd_op.constant dense<[2, 3, 4, 5]> : tensor<4xi64>
  // expected-remark @+1 {{expand of [4, 5] to [2, 3, 4, 5] becomes [1, 20] to [6, 20]}}
  %0 = pd_op.expand %x, %shape : (tensor<4x5xf32>, tensor<4xi64>) -> tensor<2x3x4x5xf32>
  return %0 : tensor<2x3x4x5xf32>
}

// CHECK-LABEL: func @transpose
// CHECK:       pd_op.transpose {{.*}} {perm = [1, 0]} : (tensor<32x10xf32>) -> tensor<10x32xf32>
func.func @transpose(%x: tensor<4x8x2x5xf32>) -> tensor<2x5x4x8xf32> {
  // expected-remark @+1 {{transpose of [4, 8, 2, 5] by [2, 3, 0, 1] becomes [32, 10] by [1, 0]}}
  %0 = pd_op.transpose %x {perm = [2, 3, 0, 1]} : (tensor<4x8x2x5xf32>) -> tensor<2x5x4x8xf32>
  return %0 : tensor<2x5x4x8xf32>
}

// CHECK-LABEL: func @moves_nothing
// CHECK-NOT:   pd_op.transpose
// CHECK:       pd_op.reshape %arg0
func.func @moves_nothing(%x: tensor<?x1x5xf32>) -> tensor<?x5x1xf32> {
  // expected-remark @+1 {{by [0]}}
  %0 = pd_op.transpose %x {perm = [0, 2, 1]} : (tensor<?x1x5xf32>) -> tensor<?x5x1xf32>
  return %0 : tensor<?x5x1xf32>
}

// CHECK-LABEL: func @epilogue
// CHECK-NOT:   pd_op.reshape
func.func @epilogue(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %0 = pd_op.fused -> tensor<4x4xf32> {
    %1 = pd_op.matmul %x, %x : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %2 = pd_op.add %1, %x : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    pd_op.yield %2 : tensor<4x4xf32>
  }
  return %0 : tensor<4x4xf32>
}
