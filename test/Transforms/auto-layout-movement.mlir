// RUN: pd-opt %s --canonicalize --pd-auto-layout -o %t
// RUN: FileCheck %s --implicit-check-not=pd_op.transpose < %t

// Each function is given NHWC, and returns it, around NCHW ops.

!t = tensor<?x?x?x?xf32>
!volume = tensor<?x?x?x?x?xf32>
!one = tensor<1xi64>
!two = tensor<2xi64>

// CHECK-LABEL: @slices
// CHECK: pd_op.slice %arg0, {{.*}} {axes = [3, 2]}
// CHECK: pd_op.strided_slice {{.*}} {axes = [1, 3]}
func.func @slices(%image: !t, %bounds: !two) -> !t {
  %x = pd_op.transpose %image {perm = [0, 3, 1, 2]} : (!t) -> !t
  %ends = pd_op.constant dense<9> : !two
  %0 = pd_op.slice %x, %bounds, %ends {axes = [1, -1]} : (!t, !two, !two) -> !t
  %1 = pd_op.strided_slice %0, %bounds, %ends, %ends {axes = [2, 1]} : (!t, !two, !two, !two) -> !t
  %y = pd_op.transpose %1 {perm = [0, 2, 3, 1]} : (!t) -> !t
  return %y : !t
}

// CHECK-LABEL: @split_and_concat
// CHECK: %[[CHANNELS:.*]] = pd_op.full_int_array {dtype = i64, value = [3]}
// CHECK: pd_op.split %arg0, %arg1, %[[CHANNELS]]
// CHECK: %[[ROWS:.*]] = pd_op.full_int_array {dtype = i64, value = [1]}
// CHECK: pd_op.split_with_num %{{.*}}, %[[ROWS]]
// CHECK: %[[JOINED:.*]] = pd_op.full_int_array {dtype = i64, value = [3]}
// CHECK: pd_op.concat [{{.*}}], %[[JOINED]]
func.func @split_and_concat(%image: !t, %sections: !two) -> !t {
  %x = pd_op.transpose %image {perm = [0, 3, 1, 2]} : (!t) -> !t
  %channels = pd_op.constant dense<1> : !one
  %rows = pd_op.constant dense<2> : !one
  %0:2 = pd_op.split %x, %sections, %channels : (!t, !two, !one) -> (!t, !t)
  %1:2 = pd_op.split_with_num %0#1, %rows {num = 2} : (!t, !one) -> (!t, !t)
  %2 = pd_op.concat [%1#0, %1#1], %channels : (!t, !t, !one) -> !t
  %y = pd_op.transpose %2 {perm = [0, 2, 3, 1]} : (!t) -> !t
  return %y : !t
}

// CHECK-LABEL: @padding
// CHECK: %[[PADDED:.*]] = pd_op.pad %arg0, %arg1 {paddings = [0, 1, 4, 5, 6, 7, 2, 3]}
// CHECK-NEXT: %[[OUT:.*]] = pd_op.pad3d %[[PADDED]], {{.*}} {data_format = "NDHWC", mode = "reflect"}
// CHECK-NEXT: return %[[OUT]]
func.func @padding(%image: !t, %value: tensor<f32>) -> !t {
  %x = pd_op.transpose %image {perm = [0, 3, 1, 2]} : (!t) -> !t
  %depth = pd_op.constant dense<2> : !one
  %paddings = pd_op.constant dense<[1, 2, 3, 4, 0, 0]> : tensor<6xi64>
  %0 = pd_op.pad %x, %value {paddings = [0, 1, 2, 3, 4, 5, 6, 7]} : (!t, tensor<f32>) -> !t
  %1 = pd_op.unsqueeze %0, %depth : (!t, !one) -> !volume
  %2 = pd_op.pad3d %1, %paddings {mode = "reflect"} : (!volume, tensor<6xi64>) -> !volume
  %3 = pd_op.squeeze %2, %depth : (!volume, !one) -> !t
  %y = pd_op.transpose %3 {perm = [0, 2, 3, 1]} : (!t) -> !t
  return %y : !t
}

// CHECK-LABEL: @reordering
// CHECK: pd_op.flip %arg0 {axis = [3, 2]}
// CHECK: pd_op.roll {{.*}} {axis = [1, 2]}
func.func @reordering(%image: !t, %shifts: !two) -> !t {
  %x = pd_op.transpose %image {perm = [0, 3, 1, 2]} : (!t) -> !t
  %0 = pd_op.flip %x {axis = [1, -1]} : (!t) -> !t
  %1 = pd_op.roll %0, %shifts {axis = [2, 3]} : (!t, !two) -> !t
  %y = pd_op.transpose %1 {perm = [0, 2, 3, 1]} : (!t) -> !t
  return %y : !t
}

// The order of the flattened tensor depends on the layout.
// CHECK-LABEL: @flattened_roll
// CHECK: pd_op.transpose
// CHECK: pd_op.roll
// CHECK: pd_op.transpose
func.func @flattened_roll(%image: !t, %shift: !one) -> !t {
  %x = pd_op.transpose %image {perm = [0, 3, 1, 2]} : (!t) -> !t
  %0 = pd_op.roll %x, %shift : (!t, !one) -> !t
  %y = pd_op.transpose %0 {perm = [0, 2, 3, 1]} : (!t) -> !t
  return %y : !t
}

// CHECK-LABEL: @repetition
// CHECK: %[[TIMES:.*]] = pd_op.full_int_array {dtype = i64, value = [1, 3, 4, 2]}
// CHECK: pd_op.tile %arg0, %[[TIMES]]
// CHECK: %[[COMPUTED:.*]] = pd_op.gather
// CHECK: pd_op.tile %{{.*}}, %[[COMPUTED]]
// CHECK: pd_op.repeat_interleave {{.*}} {axis = 3 : i64, repeats = 2 : i64}
func.func @repetition(%image: !t, %computed: tensor<2xi32>) -> !t {
  %x = pd_op.transpose %image {perm = [0, 3, 1, 2]} : (!t) -> !t
  %times = pd_op.constant dense<[2, 3, 4]> : tensor<3xi64>
  %0 = pd_op.tile %x, %times : (!t, tensor<3xi64>) -> !t
  %1 = pd_op.tile %0, %computed : (!t, tensor<2xi32>) -> !t
  %2 = pd_op.repeat_interleave %1 {repeats = 2, axis = 1} : (!t) -> !t
  %y = pd_op.transpose %2 {perm = [0, 2, 3, 1]} : (!t) -> !t
  return %y : !t
}

// CHECK-LABEL: @resampling
// CHECK: pd_op.nearest_interp %arg0 {data_format = "NHWC"
// CHECK: pd_op.bilinear_interp {{.*}} {data_format = "NHWC"
// CHECK: pd_op.bicubic_interp {{.*}} {data_format = "NHWC"
// CHECK: pd_op.grid_sample %{{.*}}, %arg1 {data_format = "NHWC"}
func.func @resampling(%image: !t, %grid: !t) -> !t {
  %x = pd_op.transpose %image {perm = [0, 3, 1, 2]} : (!t) -> !t
  %0 = pd_op.nearest_interp %x {scale = [2.0, 3.0]} : (!t) -> !t
  %1 = pd_op.bilinear_interp %0 {scale = [2.0, 3.0]} : (!t) -> !t
  %2 = pd_op.bicubic_interp %1 {out_h = 4, out_w = 5} : (!t) -> !t
  %3 = pd_op.grid_sample %2, %grid : (!t, !t) -> !t
  %y = pd_op.transpose %3 {perm = [0, 2, 3, 1]} : (!t) -> !t
  return %y : !t
}

// CHECK-LABEL: @shuffles
// CHECK: pd_op.pixel_shuffle %arg0 {data_format = "NHWC"
// CHECK: pd_op.channel_shuffle {{.*}} {data_format = "NHWC"
// CHECK: pd_op.pixel_unshuffle {{.*}} {data_format = "NHWC"
// CHECK: pd_op.temporal_shift {{.*}} {data_format = "NHWC"
func.func @shuffles(%image: !t) -> !t {
  %x = pd_op.transpose %image {perm = [0, 3, 1, 2]} : (!t) -> !t
  %0 = pd_op.pixel_shuffle %x {upscale_factor = 2} : (!t) -> !t
  %1 = pd_op.channel_shuffle %0 {groups = 2} : (!t) -> !t
  %2 = pd_op.pixel_unshuffle %1 {downscale_factor = 2} : (!t) -> !t
  %3 = pd_op.temporal_shift %2 {seg_num = 2} : (!t) -> !t
  %y = pd_op.transpose %3 {perm = [0, 2, 3, 1]} : (!t) -> !t
  return %y : !t
}
