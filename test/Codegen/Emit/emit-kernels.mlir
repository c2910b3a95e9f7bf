// RUN: pd-opt %s --split-input-file --convert-pd-to-linalg=for-kernels --pd-fusion-pipeline --pd-buffers-pipeline \
// RUN:   --pd-schedule-kernels=cpu=x86-64-v3 --pd-emit-kernels | FileCheck %s

// The dimensions merge into one loop, and equal kernels share a function.
// CHECK-LABEL: func @elementwise
// CHECK-COUNT-2: rt.launch @kernel_0
// CHECK: func private @kernel_0(
// CHECK: vector.load {{.*}} vector<8xf32>
// CHECK: math.sqrt {{.*}} : vector<8xf32>
// CHECK: vector.store
// CHECK: math.sqrt {{.*}} : f32
// CHECK-NOT: func private
func.func @elementwise(%x: tensor<?x3xf32>, %y: tensor<?x3xf32>) -> (tensor<?x3xf32>, tensor<?x3xf32>) {
  %0 = pd_op.sqrt %x : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %1 = pd_op.sqrt %y : (tensor<?x3xf32>) -> tensor<?x3xf32>
  return %0, %1 : tensor<?x3xf32>, tensor<?x3xf32>
}

// -----

// Twelve accumulators, from two vector loads and six broadcasts a step, and four
// steps to a trip.
// CHECK-LABEL: func @register_tile
// CHECK: :12 = scf.for
// CHECK-COUNT-8: vector.load
// CHECK-NOT: vector.load
// CHECK: scf.yield
// CHECK-COUNT-12: vector.store
func.func @register_tile(%x: tensor<12x64xf32>, %w: tensor<64x16xf32>) -> tensor<12x16xf32> {
  %0 = pd_op.matmul %x, %w : (tensor<12x64xf32>, tensor<64x16xf32>) -> tensor<12x16xf32>
  return %0 : tensor<12x16xf32>
}

// -----

// An odd depth takes five steps to a trip here.
// CHECK-LABEL: func @odd_depth
// CHECK: :12 = scf.for
// CHECK-COUNT-10: vector.load
// CHECK-NOT: vector.load
// CHECK: scf.yield
func.func @odd_depth(%x: tensor<12x65xf32>, %w: tensor<65x16xf32>) -> tensor<12x16xf32> {
  %0 = pd_op.matmul %x, %w : (tensor<12x65xf32>, tensor<65x16xf32>) -> tensor<12x16xf32>
  return %0 : tensor<12x16xf32>
}

// -----

// Only the tiles at a border test for padding.
// CHECK-LABEL: func @borders
// CHECK: func private @kernel
// CHECK: scf.if
// CHECK-NOT: arith.cmpi ult
// CHECK: } else {
// CHECK: arith.cmpi ult
func.func @borders(%x: tensor<1x32x32x8xf32>) -> tensor<1x32x32x8xf32> {
  %window = pd_op.full_int_array {value = [3, 3], dtype = i64} : tensor<2xi64>
  %0 = pd_op.pool2d %x, %window {pooling_type = "max", paddings = [1, 1], data_format = "NHWC"}
      : (tensor<1x32x32x8xf32>, tensor<2xi64>) -> tensor<1x32x32x8xf32>
  return %0 : tensor<1x32x32x8xf32>
}

// -----

// Eight rows, from loads of half a vector and two rounds of interleaving.
// CHECK-LABEL: func @transpose
// CHECK: func private @kernel
// CHECK-NOT: memref.load
// CHECK: vector.load {{.*}} vector<4xf32>
// CHECK: vector.shuffle {{.*}} [0, 8, 1, 9, 4, 12, 5, 13]
// CHECK-COUNT-8: vector.store
func.func @transpose(%x: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %0 = pd_op.transpose %x {perm = [1, 0]} : (tensor<8x8xf32>) -> tensor<8x8xf32>
  return %0 : tensor<8x8xf32>
}
