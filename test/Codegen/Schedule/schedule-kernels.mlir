// RUN: %draw_weights %s > %t
// DEFINE: %{schedule} = pd-opt %t --convert-pd-to-linalg=for-kernels --pd-fusion-pipeline --pd-buffers-pipeline --pd-schedule-pipeline
// RUN: %{schedule}=cpu=x86-64-v2 | FileCheck %s --check-prefixes=CHECK,SSE
// RUN: %{schedule}=cpu=x86-64-v3 | FileCheck %s --check-prefixes=CHECK,AVX2
// RUN: %{schedule}=cpu=x86-64-v4 | FileCheck %s --check-prefixes=CHECK,AVX512
// RUN: %{schedule}=cpu=neoverse-n1 | FileCheck %s --check-prefixes=CHECK,NEON
// RUN: not %{schedule}=cpu=abacus 2>&1 | FileCheck %s --check-prefix=UNKNOWN

// UNKNOWN: error: unknown CPU 'abacus'

// CHECK-LABEL: func @contraction
// SSE: tile <lanes = 4, vectors = 2, rows = 6,
// AVX2: tile <lanes = 8, vectors = 3, rows = 4,
// AVX512: tile <lanes = 16, vectors = 2, rows = 8,
// NEON: tile <lanes = 4, vectors = 2, rows = 8,{{.*}} by_lane = true>
func.func @contraction(%x: tensor<?x64xf32>, %w: tensor<64x64xf32>) -> tensor<?x64xf32> {
  %0 = pd_op.matmul %x, %w : (tensor<?x64xf32>, tensor<64x64xf32>) -> tensor<?x64xf32>
  return %0 : tensor<?x64xf32>
}

// CHECK-LABEL: func @two_vectors_wide
// AVX2: tile <lanes = 8, vectors = 2, rows = 6,
func.func @two_vectors_wide(%x: tensor<?x64xf32>, %w: tensor<64x16xf32>) -> tensor<?x16xf32> {
  %0 = pd_op.matmul %x, %w : (tensor<?x64xf32>, tensor<64x16xf32>) -> tensor<?x16xf32>
  return %0 : tensor<?x16xf32>
}

// Tiles of two rows would waste as little, but read the weights 25 times.
// CHECK-LABEL: func @odd_rows
// AVX2: tile <lanes = 8, vectors = 2, rows = 5,
func.func @odd_rows(%x: tensor<49x64xf32>, %w: tensor<64x64xf32>) -> tensor<49x64xf32> {
  %0 = pd_op.matmul %x, %w : (tensor<49x64xf32>, tensor<64x64xf32>) -> tensor<49x64xf32>
  return %0 : tensor<49x64xf32>
}

!image = tensor<1x?x?x96xf32>

// A vector lies within one group, and so does a tile if that is no slower.
// CHECK-LABEL: func @groups
// AVX2: tile <lanes = 4, rows = 8,
// AVX2: tile <lanes = 8, vectors = 3, rows = 4,
// AVX512: tile <lanes = 4, rows = 8,
// AVX512: tile <lanes = 8, vectors = 3, rows = 8,
func.func @groups(%x: !image) -> !image {
  %v = pd_op.constant dense<DRAWN> : tensor<96x4x3x3xf32>
  %w = pd_op.constant dense<DRAWN> : tensor<96x24x3x3xf32>
  %0 = pd_op.conv2d %x, %v {groups = 24, data_format = "NHWC"} : (!image, tensor<96x4x3x3xf32>) -> !image
  %1 = pd_op.conv2d %0, %w {groups = 4, data_format = "NHWC"} : (!image, tensor<96x24x3x3xf32>) -> !image
  return %1 : !image
}

// CHECK-LABEL: func @contiguous_reduction
// AVX2: tile <lanes = 4, vectors = 4, across = true
func.func @contiguous_reduction(%x: tensor<?x?xf64>) -> tensor<?xf64> {
  %axis = pd_op.full_int_array {value = [1], dtype = i64} : tensor<1xi64>
  %0 = pd_op.sum %x, %axis : (tensor<?x?xf64>, tensor<1xi64>) -> tensor<?xf64>
  return %0 : tensor<?xf64>
}

// The weights overflow the cache, and a row of 7 pixels would not fill its tiles.
// CHECK-LABEL: func @deep_window
// AVX2: tile <lanes = 8, {{.*}} row_dims = [0, 1, 2], scattered = true, row_tiles = {{[0-9]+}}, prefetch = true>
func.func @deep_window(%x: tensor<?x15x15x128xf32>) -> tensor<?x7x7x128xf32> {
  %w = pd_op.constant dense<DRAWN> : tensor<128x128x3x3xf32>
  %0 = pd_op.conv2d %x, %w {strides = [2, 2], data_format = "NHWC"}
      : (tensor<?x15x15x128xf32>, tensor<128x128x3x3xf32>) -> tensor<?x7x7x128xf32>
  return %0 : tensor<?x7x7x128xf32>
}

// CHECK-LABEL: func @transposes
// AVX2: tile <lanes = 32, rows = 16, row_dims = [0], {{.*}} staged = true>
// AVX2: tile <lanes = 8, vectors = 2, rows = 3,
func.func @transposes(%x: tensor<?x?xi8>, %y: tensor<?x3xf32>) -> (tensor<?x?xi8>, tensor<3x?xf32>) {
  %0 = pd_op.transpose %x {perm = [1, 0]} : (tensor<?x?xi8>) -> tensor<?x?xi8>
  %1 = pd_op.transpose %y {perm = [1, 0]} : (tensor<?x3xf32>) -> tensor<3x?xf32>
  return %0, %1 : tensor<?x?xi8>, tensor<3x?xf32>
}
