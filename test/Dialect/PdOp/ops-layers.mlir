// RUN: pd-opt %s -o %t
// RUN: pd-opt %s --emit-bytecode | pd-opt | diff %t -
// RUN: pd-opt %t --canonicalize | FileCheck %s

!volume = tensor<?x2x?x?x?xf32>
!image = tensor<?x2x?x?xf32>

// CHECK-LABEL: @volumes
// CHECK: pd_op.conv3d %arg0, %arg1 {dilations = [1, 2, 1]}
// CHECK: pd_op.conv3d_transpose %{{.*}}, %arg1 {output_padding = [1, 0, 0], strides = [2, 1, 1]}
// CHECK: pd_op.pool3d %{{.*}} {kernel_size = [1, 2, 2], pooling_type = "avg"}
// CHECK: pd_op.max_pool3d_with_index %{{.*}} {adaptive = true, kernel_size = [1, 2, 2]}
func.func @volumes(%x: !volume, %w: tensor<2x2x1x2x3xf32>) -> !volume {
  %0 = pd_op.conv3d %x, %w {dilations = [1, 2, 1]} : (!volume, tensor<2x2x1x2x3xf32>) -> !volume
  %1 = pd_op.conv3d_transpose %0, %w {strides = [2, 1, 1], output_padding = [1, 0, 0]}
      : (!volume, tensor<2x2x1x2x3xf32>) -> !volume
  %2 = pd_op.pool3d %1 {kernel_size = [1, 2, 2], pooling_type = "avg"} : (!volume) -> !volume
  %3:2 = pd_op.max_pool3d_with_index %2 {kernel_size = [1, 2, 2], adaptive = true}
      : (!volume) -> (!volume, tensor<?x2x?x?x?xi32>)
  return %3#0 : !volume
}

// CHECK-LABEL: @unused_mask
// CHECK: %[[NUMBERS:.*]] = pd_op.fmax %arg0
// CHECK: pd_op.pool2d %[[NUMBERS]], %{{.*}} {adaptive = true, pooling_type = "max"}
// CHECK: pd_op.max_pool2d_with_index
func.func @unused_mask(%x: !image) -> tensor<?x2x?x?xi32> {
  %0:2 = pd_op.max_pool2d_with_index %x {kernel_size = [3, 3], adaptive = true}
      : (!image) -> (!image, tensor<?x2x?x?xi32>)
  %1:2 = pd_op.max_pool2d_with_index %0#0 {kernel_size = [2, 2]}
      : (!image) -> (!image, tensor<?x2x?x?xi32>)
  return %1#1 : tensor<?x2x?x?xi32>
}

// CHECK-LABEL: @patches
// CHECK: pd_op.deformable_patches
func.func @patches(%x: tensor<1x8x8x4xf32>, %offset: tensor<1x6x6x18xf32>) -> tensor<1x6x6x1x9x4xf32> {
  %0 = pd_op.memcpy %x : (tensor<1x8x8x4xf32>) -> tensor<1x8x8x4xf32>
  %1 = pd_op.memcpy_h2d %0 : (tensor<1x8x8x4xf32>) -> tensor<1x8x8x4xf32>
  %2 = pd_op.deformable_patches %1, %offset {kernel_sizes = [3, 3]}
      : (tensor<1x8x8x4xf32>, tensor<1x6x6x18xf32>) -> tensor<1x6x6x1x9x4xf32>
  return %2 : tensor<1x6x6x1x9x4xf32>
}
