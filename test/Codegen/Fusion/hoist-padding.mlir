// RUN: pd-opt %s --convert-pd-to-linalg=for-kernels --pd-form-kernels --canonicalize --pd-fuse-kernels \
// RUN:   --pd-hoist-padding | FileCheck %s

// CHECK-LABEL: func @dense
// CHECK: %[[INSIDE:.+]] = arith.andi
// CHECK: %[[SUM:.+]] = kernel.contract {{.*}} from %[[BEFORE:.+]] : f32
// CHECK-NOT: arith.select
// CHECK: kernel.yield
// CHECK: arith.select %[[INSIDE]], %[[SUM]], %[[BEFORE]]
func.func @dense(%x: tensor<1x8x9x9xf32>, %w: tensor<8x8x3x3xf32>) -> tensor<1x8x9x9xf32> {
  %0 = pd_op.conv2d %x, %w {paddings = [1, 1]} : (tensor<1x8x9x9xf32>, tensor<8x8x3x3xf32>) -> tensor<1x8x9x9xf32>
  return %0 : tensor<1x8x9x9xf32>
}

// Here the innermost loop moves the window, so the test changes with it. The
// loop around it skips the rows of padding.
// CHECK-LABEL: func @depthwise
// CHECK: %[[FIRST:.+]] = arith.maxsi
// CHECK: %[[PAST:.+]] = arith.minsi
// CHECK: scf.for %{{.*}} = %[[FIRST]] to %[[PAST]]
// CHECK: %[[ELEMENT:.+]] = arith.select {{.*}} : f32
// CHECK: kernel.yield %[[ELEMENT]],
func.func @depthwise(%x: tensor<1x8x9x9xf32>, %w: tensor<8x1x3x3xf32>) -> tensor<1x8x9x9xf32> {
  %0 = pd_op.depthwise_conv2d %x, %w {paddings = [1, 1], groups = 8}
      : (tensor<1x8x9x9xf32>, tensor<8x1x3x3xf32>) -> tensor<1x8x9x9xf32>
  return %0 : tensor<1x8x9x9xf32>
}
