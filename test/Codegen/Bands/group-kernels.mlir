// DEFINE: %{group} = pd-opt %s --convert-pd-to-linalg=for-kernels --pd-fusion-pipeline --pd-buffers-pipeline --pd-group-kernels=cpu=x86-64-v3
// RUN: %{group} | FileCheck %s
// RUN: %{group} --pd-emit-kernels --pd-outline-bands | FileCheck %s --check-prefix=OUTLINED

!image = tensor<1x64x64x8xf32>
!pointwise = tensor<8x8x1x1xf32>
!depthwise = tensor<8x1x3x3xf32>

// Only the result is allocated. A window holds rows of 64 x 8 floats.
// CHECK-LABEL: func @private_buffer
// CHECK: memref.alloc{{.*}}memref<1x64x64x8xf32>
// CHECK-NOT: memref.alloc{{.*}}memref<1x64x64x8xf32>
// CHECK: kernel.group
// CHECK: %[[BYTES:.+]] = arith.constant 2048
// CHECK: %[[WINDOW:[^,]+]], %{{.*}} = rt.window %{{.*}} to %{{.*}} of %[[BYTES]]
// CHECK: %[[ROWS:.+]] = memref.view %[[WINDOW]]{{.*}} to memref<1x?x64x8xf32>
// CHECK: kernel.compute "conv2d
// CHECK: kernel.compute "depthwise_conv2d
// CHECK: memref.load %[[ROWS]]
// OUTLINED-LABEL: func @private_buffer
// OUTLINED-COUNT-2: rt.count
// OUTLINED: rt.launch_bands @band_0
func.func @private_buffer(%x: !image, %p: !pointwise, %d: !depthwise) -> !image {
  %0 = pd_op.conv2d %x, %p {data_format = "NHWC"} : (!image, !pointwise) -> !image
  %1 = pd_op.depthwise_conv2d %0, %d {paddings = [1, 1], groups = 8, data_format = "NHWC"}
      : (!image, !depthwise) -> !image
  return %1 : !image
}

// CHECK-LABEL: func @buffer_used_later
// CHECK-COUNT-2: memref.alloc{{.*}}memref<1x64x64x8xf32>
// CHECK: rt.window
// CHECK-NOT: memref.view
// CHECK: return
func.func @buffer_used_later(%x: !image, %p: !pointwise) -> (!image, !image) {
  %0 = pd_op.conv2d %x, %p {data_format = "NHWC"} : (!image, !pointwise) -> !image
  %1 = pd_op.conv2d %0, %p {data_format = "NHWC"} : (!image, !pointwise) -> !image
  return %0, %1 : !image, !image
}

// Each row of the result needs a sum over all rows.
// CHECK-LABEL: func @reads_every_row
// CHECK-NOT: kernel.group
// CHECK: return
func.func @reads_every_row(%x: tensor<2x?x8xf32>, %y: tensor<2x?x8xf32>) -> tensor<2x8x8xf32> {
  %0 = pd_op.matmul %x, %y {transpose_x = true} : (tensor<2x?x8xf32>, tensor<2x?x8xf32>) -> tensor<2x8x8xf32>
  %1 = pd_op.matmul %0, %0 : (tensor<2x8x8xf32>, tensor<2x8x8xf32>) -> tensor<2x8x8xf32>
  return %1 : tensor<2x8x8xf32>
}

// OUTLINED: func private @band_0(%{{.*}}: index, %{{.*}}: index, %{{.*}}: index, %{{.*}}: index,
// OUTLINED: rt.window
// OUTLINED-COUNT-2: rt.launch @kernel
