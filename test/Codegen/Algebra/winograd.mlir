// RUN: %draw_weights %s \
// RUN:   | pd-opt --convert-pd-to-linalg=for-kernels --pd-winograd=cpu=x86-64-v3 --mlir-elide-elementsattrs-if-larger=1 \
// RUN:       --mlir-elide-resource-strings-if-larger=1 | FileCheck %s

!image = tensor<1x32x32x32xf32>

// Tiles of 4x4 results, from 6x6 points.
// CHECK-LABEL: func @small_window
// CHECK-NOT: tensor.pad
// CHECK: arith.constant {{.*}} : tensor<1x1x36x32x32xf32>
// CHECK: kernel.compute "input transform of conv2d{{.*}} : tensor<1x8x8x37x32xf32>)
// CHECK: kernel.compute "products of conv2d{{.*}} : tensor<1x8x8x36x32xf32>)
// CHECK: kernel.compute "output transform of conv2d{{.*}} : tensor<1x8x8x17x32xf32>)
// CHECK: kernel.compute "check of conv2d{{.*}} : tensor<1x8x8x17xf32>)
// CHECK: kernel.compute "result of conv2d{{.*}} : tensor<1x32x32x32xf32>)
// CHECK: arith.cmpf ugt
// CHECK-COUNT-3: scf.for
// CHECK: kernel.contract inexact
// CHECK: tensor.extract %arg0
// CHECK: } {kernel.rare}
func.func @small_window(%x: !image) -> !image {
  %w = pd_op.constant dense<DRAWN> : tensor<32x32x3x3xf32>
  %0 = pd_op.conv2d %x, %w {paddings = [1, 1], data_format = "NHWC"} : (!image, tensor<32x32x3x3xf32>) -> !image
  return %0 : !image
}

// Two pieces along each axis, the second of which reads one tile further.
// CHECK-LABEL: func @large_window
// CHECK: arith.constant {{.*}} : tensor<2x2x64x32x32xf32>
// CHECK: kernel.compute "input transform of conv2d{{.*}} : tensor<1x9x9x65x32xf32>)
// CHECK: kernel.compute "products of conv2d{{.*}} : tensor<1x8x8x64x32xf32>)
func.func @large_window(%x: !image) -> !image {
  %w = pd_op.constant dense<DRAWN> : tensor<32x32x9x9xf32>
  %0 = pd_op.conv2d %x, %w {paddings = [4, 4], data_format = "NHWC"} : (!image, tensor<32x32x9x9xf32>) -> !image
  return %0 : !image
}

// CHECK-LABEL: func @left_alone
// CHECK-NOT: transform
func.func @left_alone(%x: !image, %variable: tensor<32x32x3x3xf32>)
    -> (tensor<1x15x15x32xf32>, tensor<1x30x30x4xf32>, tensor<1x30x30x32xf32>) {
  %w = pd_op.constant dense<DRAWN> : tensor<32x32x3x3xf32>
  %narrow = pd_op.constant dense<DRAWN> : tensor<4x32x3x3xf32>
  %0 = pd_op.conv2d %x, %w {strides = [2, 2], data_format = "NHWC"}
      : (!image, tensor<32x32x3x3xf32>) -> tensor<1x15x15x32xf32>
  %1 = pd_op.conv2d %x, %narrow {data_format = "NHWC"} : (!image, tensor<4x32x3x3xf32>) -> tensor<1x30x30x4xf32>
  %2 = pd_op.conv2d %x, %variable {data_format = "NHWC"} : (!image, tensor<32x32x3x3xf32>) -> tensor<1x30x30x32xf32>
  return %0, %1, %2 : tensor<1x15x15x32xf32>, tensor<1x30x30x4xf32>, tensor<1x30x30x32xf32>
}

// CHECK-LABEL: func @may_be_exact
// CHECK-NOT: transform
func.func @may_be_exact(%x: !image) -> (!image, !image) {
  %counts = pd_op.constant dense<WHOLE> : tensor<32x32x3x3xf32>
  %sparse = pd_op.constant dense<SPARSE> : tensor<32x32x3x3xf32>
  %0 = pd_op.conv2d %x, %counts {paddings = [1, 1], data_format = "NHWC"} : (!image, tensor<32x32x3x3xf32>) -> !image
  %1 = pd_op.conv2d %x, %sparse {paddings = [1, 1], data_format = "NHWC"} : (!image, tensor<32x32x3x3xf32>) -> !image
  return %0, %1 : !image, !image
}
