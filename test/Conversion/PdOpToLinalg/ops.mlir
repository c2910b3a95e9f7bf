// RUN: pd-opt %s --convert-pd-to-linalg | FileCheck %s --implicit-check-not=pd_op
// The result is plain upstream IR.
// RUN: pd-opt %s --convert-pd-to-linalg | mlir-opt --canonicalize -o /dev/null

// CHECK-DAG: #[[SOURCE:.+]] = affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d6, d2 floordiv 2, d3 floordiv 2)>

// CHECK-LABEL: func @convolution
// CHECK: cf.assert {{.*}} "layer /Net/Conv2D/: 'conv2d' op has an input of no height
// CHECK: tensor.pad
// CHECK: linalg.fill
// CHECK: linalg.conv_2d_nchw_fchw
func.func @convolution(%x: tensor<?x3x?x?xf32>, %w: tensor<8x3x3x3xf32>) -> tensor<?x8x?x?xf32> {
  %0 = pd_op.conv2d %x, %w {strides = [2, 2], paddings = [1, 1]}
      : (tensor<?x3x?x?xf32>, tensor<8x3x3x3xf32>) -> tensor<?x8x?x?xf32> loc("/Net/Conv2D/")
  return %0 : tensor<?x8x?x?xf32>
}

// Taps that do not overlap need no zeros between the pixels.
// CHECK-LABEL: func @transposed_convolution
// CHECK-NOT: tensor.extract
// CHECK: linalg.generic {{.*}} indexing_maps = [#[[SOURCE]],
func.func @transposed_convolution(%x: tensor<1x4x5x5xf32>, %w: tensor<4x2x2x2xf32>) -> tensor<1x2x10x10xf32> {
  %size = pd_op.full_int_array {value = [], dtype = i64} : tensor<0xi64>
  %0 = pd_op.conv2d_transpose %x, %w, %size {strides = [2, 2]}
      : (tensor<1x4x5x5xf32>, tensor<4x2x2x2xf32>, tensor<0xi64>) -> tensor<1x2x10x10xf32>
  return %0 : tensor<1x2x10x10xf32>
}

// CHECK-LABEL: func @composite_in_half_precision
// CHECK: arith.extf {{.*}} : f16 to f32
// CHECK: math.exp {{.*}} : f32
// CHECK: arith.truncf {{.*}} : f32 to f16
func.func @composite_in_half_precision(%x: tensor<?xf16>) -> tensor<?xf16> {
  %0 = pd_op.sigmoid %x : (tensor<?xf16>) -> tensor<?xf16>
  return %0 : tensor<?xf16>
}

// Either extent may be 1. An operand is copied only if its own is.
// CHECK-LABEL: func @run_time_broadcast
// CHECK-SAME: (%[[X:.+]]: tensor<?xf32> {bufferization.writable = false},
// CHECK-SAME: %[[Y:.+]]: tensor<?xf32> {bufferization.writable = false})
// CHECK: cf.assert {{.*}} cannot broadcast dimension 0
// CHECK: scf.if
// CHECK-NEXT: scf.yield %[[X]]
// CHECK: scf.if
// CHECK-NEXT: scf.yield %[[Y]]
// CHECK: arith.addf
func.func @run_time_broadcast(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %0 = pd_op.add %x, %y : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @proven_equal
// CHECK-NOT: cf.assert
// CHECK-NOT: scf.if
// CHECK: return
func.func @proven_equal(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = pd_op.exp %x : (tensor<?xf32>) -> tensor<?xf32>
  %1 = pd_op.add %x, %0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: func @long_sum_has_two_stages
// CHECK: linalg.reduce {{.*}} outs(%{{.*}} : tensor<?x8xf32>)
// CHECK: linalg.reduce {{.*}} outs(%{{.*}} : tensor<8xf32>)
func.func @long_sum_has_two_stages(%x: tensor<?x?x8xf32>) -> tensor<8xf32> {
  %axes = pd_op.full_int_array {value = [0, 1], dtype = i64} : tensor<2xi64>
  %0 = pd_op.sum %x, %axes : (tensor<?x?x8xf32>, tensor<2xi64>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @transpose_of_unit_extents
// CHECK-NOT: linalg.
// CHECK: tensor.reshape
func.func @transpose_of_unit_extents(%x: tensor<?x1x1x8xf32>) -> tensor<?x8x1x1xf32> {
  %0 = pd_op.transpose %x {perm = [0, 3, 1, 2]} : (tensor<?x1x1x8xf32>) -> tensor<?x8x1x1xf32>
  return %0 : tensor<?x8x1x1xf32>
}
