// RUN: pd-opt %s | pd-opt | FileCheck %s
// RUN: pd-opt %s --mlir-print-op-generic | pd-opt | FileCheck %s
// RUN: pd-opt %s --emit-bytecode | pd-opt | FileCheck %s

!one = tensor<1xi64>
!m = tensor<?x?xf32>
!sequence = tensor<?x?x?xf32>
!image = tensor<?x?x?x?xf32>
!volume = tensor<?x?x?x?x?xf32>

// CHECK-LABEL: func @parts
func.func @parts(%x: !m, %n: !one, %two: tensor<2xi64>) {
  %axis = pd_op.constant dense<1> : !one
  // CHECK: pd_op.strided_slice %arg0, %arg1, %arg1, %arg1 {axes = [1]} :
  %0 = pd_op.strided_slice %x, %n, %n, %n {axes = [1]} : (!m, !one, !one, !one) -> !m
  // CHECK-NEXT: :2 = pd_op.split %arg0, %arg2, %{{.*}} :
  %1:2 = pd_op.split %x, %two, %axis : (!m, tensor<2xi64>, !one) -> (!m, !m)
  // CHECK-NEXT: :2 = pd_op.split_with_num %arg0, %{{.*}} {num = 2 : i64} :
  %2:2 = pd_op.split_with_num %x, %axis {num = 2} : (!m, !one) -> (!m, !m)
  // CHECK-NEXT: pd_op.gather_nd %arg0, %arg2 :
  %3 = pd_op.gather_nd %x, %two : (!m, tensor<2xi64>) -> tensor<f32>
  // CHECK-NEXT: pd_op.tril %arg0 {diagonal = 1 : i64} :
  %4 = pd_op.tril %x {diagonal = 1} : (!m) -> !m
  // CHECK-NEXT: pd_op.triu %arg0 :
  %5 = pd_op.triu %x : (!m) -> !m
  // CHECK-NEXT: pd_op.diagonal %arg0 {offset = -1 : i64} :
  %6 = pd_op.diagonal %x {offset = -1} : (!m) -> tensor<?xf32>
  // CHECK-NEXT: pd_op.trace %arg0 :
  %7 = pd_op.trace %x : (!m) -> tensor<f32>
  return
}

// CHECK-LABEL: func @growth
func.func @growth(%x: !m, %n: !one, %v: !volume, %six: tensor<6xi32>) {
  // CHECK-NEXT: pd_op.pad %arg0, %arg1 {paddings = [0, 1, 2, 3]} :
  %0 = pd_op.pad %x, %n {paddings = [0, 1, 2, 3]} : (!m, !one) -> !m
  // CHECK-NEXT: pd_op.pad3d %arg2, %arg3 {mode = "circular"} :
  %1 = pd_op.pad3d %v, %six {mode = "circular"} : (!volume, tensor<6xi32>) -> !volume
  // CHECK-NEXT: pd_op.tile %arg0, %arg1 :
  %2 = pd_op.tile %x, %n : (!m, !one) -> !m
  // CHECK-NEXT: pd_op.repeat_interleave %arg0 {axis = 0 : i64, repeats = 2 : i64} :
  %3 = pd_op.repeat_interleave %x {repeats = 2, axis = 0} : (!m) -> !m
  // CHECK-NEXT: pd_op.expand_as %arg0, %arg2 :
  %4 = pd_op.expand_as %x, %v : (!m, !volume) -> !volume
  // CHECK-NEXT: pd_op.expand_as %arg0 {target_shape = [2, 3]} :
  %5 = pd_op.expand_as %x {target_shape = [2, 3]} : (!m) -> !m
  // CHECK-NEXT: :2 = pd_op.broadcast_tensors [%arg0, %arg2] :
  %6:2 = pd_op.broadcast_tensors [%x, %v] : (!m, !volume) -> (!volume, !volume)
  // CHECK-NEXT: pd_op.sequence_mask %arg0, %arg1 {out_dtype = f32} :
  %7 = pd_op.sequence_mask %x, %n {out_dtype = f32} : (!m, !one) -> !sequence
  return
}

// CHECK-LABEL: func @order
func.func @order(%x: !image, %n: !one) {
  // CHECK-NEXT: pd_op.flip %arg0 {axis = [1]} :
  %0 = pd_op.flip %x {axis = [1]} : (!image) -> !image
  // CHECK-NEXT: pd_op.roll %arg0, %arg1 :
  %1 = pd_op.roll %x, %n : (!image, !one) -> !image
  // CHECK-NEXT: pd_op.pixel_shuffle %arg0 {upscale_factor = 2 : i64} :
  %2 = pd_op.pixel_shuffle %x {upscale_factor = 2} : (!image) -> !image
  // CHECK-NEXT: pd_op.pixel_unshuffle %arg0 {downscale_factor = 2 : i64} :
  %3 = pd_op.pixel_unshuffle %x {downscale_factor = 2} : (!image) -> !image
  // CHECK-NEXT: pd_op.channel_shuffle %arg0 {groups = 2 : i64} :
  %4 = pd_op.channel_shuffle %x {groups = 2} : (!image) -> !image
  // CHECK-NEXT: pd_op.unfold %arg0 {dilations = [1, 1], kernel_sizes = [2, 3],
  %5 = pd_op.unfold %x {kernel_sizes = [2, 3], strides = [1, 1], paddings = [0, 0, 0, 0],
                        dilations = [1, 1]} : (!image) -> !sequence
  return
}

// CHECK-LABEL: func @resampling
func.func @resampling(%s: !sequence, %x: !image, %v: !volume, %n: !one,
                      %scale: tensor<1xf32>, %shape: tensor<4xi64>) {
  // CHECK-NEXT: pd_op.linear_interp %arg0 out_size %arg3 :
  %0 = pd_op.linear_interp %s out_size %n : (!sequence, !one) -> !sequence
  // CHECK-NEXT: pd_op.bilinear_interp %arg1 size_tensor [%arg3, %arg3] :
  %1 = pd_op.bilinear_interp %x size_tensor [%n, %n] : (!image, !one, !one) -> !image
  // CHECK-NEXT: pd_op.bicubic_interp %arg1 {out_h = 2 : i64, out_w = 3 : i64} :
  %2 = pd_op.bicubic_interp %x {out_h = 2, out_w = 3} : (!image) -> !image
  // CHECK-NEXT: pd_op.trilinear_interp %arg2 scale_tensor %arg4 :
  %3 = pd_op.trilinear_interp %v scale_tensor %scale : (!volume, tensor<1xf32>) -> !volume
  // CHECK-NEXT: %[[GRID:.*]] = pd_op.affine_grid %arg0, %arg5 :
  %4 = pd_op.affine_grid %s, %shape : (!sequence, tensor<4xi64>) -> !image
  // CHECK-NEXT: pd_op.grid_sample %arg1, %[[GRID]] {mode = "nearest"} :
  %5 = pd_op.grid_sample %x, %4 {mode = "nearest"} : (!image, !image) -> !image
  return
}
