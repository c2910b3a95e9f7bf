// RUN: pd-opt %s --pd-auto-layout -o %t
// RUN: FileCheck %s --implicit-check-not=pd_op.transpose < %t

// Each function is given NHWC, and returns it, around NCHW ops.

!t = tensor<?x?x?x?xf32>
!bools = tensor<?x?x?x?xi1>
!v = tensor<?xf32>
!one = tensor<1xf32>

// CHECK-LABEL: @convolutions
// CHECK: pd_op.conv2d %arg0, %arg1 {data_format = "NHWC"}
// CHECK: pd_op.depthwise_conv2d %{{.*}}, %arg1 {data_format = "NHWC"}
// CHECK: pd_op.conv2d_transpose %{{.*}}, %arg1, %arg2 {data_format = "NHWC"}
// CHECK: pd_op.depthwise_conv2d_transpose %{{.*}}, %arg1, %arg2 {data_format = "NHWC"}
func.func @convolutions(%image: !t, %w: !t, %size: tensor<0xi64>) -> !t {
  %x = pd_op.transpose %image {perm = [0, 3, 1, 2]} : (!t) -> !t
  %0 = pd_op.conv2d %x, %w : (!t, !t) -> !t
  %1 = pd_op.depthwise_conv2d %0, %w : (!t, !t) -> !t
  %2 = pd_op.conv2d_transpose %1, %w, %size : (!t, !t, tensor<0xi64>) -> !t
  %3 = pd_op.depthwise_conv2d_transpose %2, %w, %size : (!t, !t, tensor<0xi64>) -> !t
  %y = pd_op.transpose %3 {perm = [0, 2, 3, 1]} : (!t) -> !t
  return %y : !t
}

// CHECK-LABEL: @pooling
// CHECK: pd_op.pool2d %arg0, %{{.*}} {data_format = "NHWC"
// CHECK: pd_op.lp_pool2d %{{.*}} {data_format = "NHWC"
func.func @pooling(%image: !t) -> !t {
  %x = pd_op.transpose %image {perm = [0, 3, 1, 2]} : (!t) -> !t
  %window = pd_op.constant dense<2> : tensor<2xi64>
  %0 = pd_op.pool2d %x, %window {pooling_type = "avg"} : (!t, tensor<2xi64>) -> !t
  %1 = pd_op.lp_pool2d %0 {kernel_size = [2, 2], norm_type = 2.0} : (!t) -> !t
  %y = pd_op.transpose %1 {perm = [0, 2, 3, 1]} : (!t) -> !t
  return %y : !t
}

// CHECK-LABEL: @norms
// CHECK: pd_op.batch_norm %arg0, %arg1, %arg1 {data_format = "NHWC"}
// CHECK: pd_op.group_norm %{{.*}} {data_format = "NHWC"
// CHECK: pd_op.instance_norm %{{.*}} scale %arg1 {data_format = "NHWC"}
func.func @norms(%image: !t, %v: !v) -> !t {
  %x = pd_op.transpose %image {perm = [0, 3, 1, 2]} : (!t) -> !t
  %0:6 = pd_op.batch_norm %x, %v, %v : (!t, !v, !v) -> (!t, !v, !v, !v, !v, tensor<?xui8>)
  %1:3 = pd_op.group_norm %0#0 {groups = 2} : (!t) -> (!t, tensor<?x2xf32>, tensor<?x2xf32>)
  %2:3 = pd_op.instance_norm %1#0 scale %v : (!t, !v) -> (!t, !v, !v)
  %y = pd_op.transpose %2#0 {perm = [0, 2, 3, 1]} : (!t) -> !t
  return %y : !t
}

!nhwc = tensor<?x1x2x3xf32>
!nchw = tensor<?x3x1x2xf32>

// CHECK-LABEL: @weights_for_each_element
// CHECK: %[[SCALE:.*]] = pd_op.constant dense<[1.0{{.*}}, 3.0{{.*}}, 5.0{{.*}}, 2.0{{.*}}, 4.0{{.*}}, 6.0
// CHECK: pd_op.layer_norm %arg0 scale %[[SCALE]]
// CHECK: %[[SLOPES:.*]] = pd_op.constant {{.*}} : tensor<1x1x2x3xf32>
// CHECK: pd_op.prelu %{{.*}}, %[[SLOPES]]
func.func @weights_for_each_element(%image: !nhwc) -> !nhwc {
  %x = pd_op.transpose %image {perm = [0, 3, 1, 2]} : (!nhwc) -> !nchw
  %scale = pd_op.constant dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]> : tensor<6xf32>
  %slopes = pd_op.constant dense<0.5> : tensor<1x3x1x2xf32>
  %0:3 = pd_op.layer_norm %x scale %scale : (!nchw, tensor<6xf32>) -> (!nchw, !v, !v)
  %1 = pd_op.prelu %0#0, %slopes {mode = "element"} : (!nchw, tensor<1x3x1x2xf32>) -> !nchw
  %y = pd_op.transpose %1 {perm = [0, 2, 3, 1]} : (!nchw) -> !nhwc
  return %y : !nhwc
}

// CHECK-LABEL: @layer_norm_of_rows_cannot
// CHECK: pd_op.transpose
// CHECK: pd_op.layer_norm
// CHECK: pd_op.transpose
func.func @layer_norm_of_rows_cannot(%image: !t) -> !t {
  %x = pd_op.transpose %image {perm = [0, 3, 1, 2]} : (!t) -> !t
  %0:3 = pd_op.layer_norm %x {begin_norm_axis = 3}
      : (!t) -> (!t, tensor<?x?x?xf32>, tensor<?x?x?xf32>)
  %y = pd_op.transpose %0#0 {perm = [0, 2, 3, 1]} : (!t) -> !t
  return %y : !t
}

// CHECK-LABEL: @activations
// CHECK: pd_op.prelu %arg0, %arg1 {data_format = "NHWC", mode = "channel"}
// CHECK: pd_op.maxout %{{.*}} {axis = 3 : i64
// CHECK: pd_op.softmax %{{.*}} {axis = 2 : i64}
// CHECK: pd_op.log_softmax %{{.*}} {axis = 3 : i64}
func.func @activations(%image: !t, %slopes: !v) -> !t {
  %x = pd_op.transpose %image {perm = [0, 3, 1, 2]} : (!t) -> !t
  %0 = pd_op.prelu %x, %slopes {mode = "channel"} : (!t, !v) -> !t
  %1 = pd_op.maxout %0 {groups = 2} : (!t) -> !t
  %2 = pd_op.softmax %1 : (!t) -> !t
  %3 = pd_op.log_softmax %2 {axis = 1} : (!t) -> !t
  %4 = pd_op.gelu %3 : (!t) -> !t
  %5:2 = pd_op.rrelu %4 : (!t) -> (!t, !t)
  %y = pd_op.transpose %5#1 {perm = [0, 2, 3, 1]} : (!t) -> !t
  return %y : !t
}

// CHECK-LABEL: @elementwise
// CHECK: pd_op.exp %arg0
func.func @elementwise(%image: !t, %number: !one) -> (!t, tensor<?x?x?x?xui8>) {
  %x = pd_op.transpose %image {perm = [0, 3, 1, 2]} : (!t) -> !t
  %0 = pd_op.exp %x : (!t) -> !t
  %1 = pd_op.scale %0, %number : (!t, !one) -> !t
  %2 = pd_op.clip %1, %number, %number : (!t, !one, !one) -> !t
  %3 = pd_op.less_than %2, %x : (!t, !t) -> !bools
  %4 = pd_op.logical_not %3 : (!bools) -> !bools
  %5 = pd_op.bitwise_xor %3, %4 : (!bools, !bools) -> !bools
  %6 = pd_op.where %5, %x, %0 : (!bools, !t, !t) -> !t
  %7 = pd_op.lerp %6, %x, %0 : (!t, !t, !t) -> !t
  %8 = pd_op.add_n %7, %x, %0 : (!t, !t, !t) -> !t
  %9 = pd_op.bce_loss %8, %x : (!t, !t) -> !t
  %10:2 = pd_op.huber_loss %9, %x {delta = 1.0} : (!t, !t) -> (!t, !t)
  %11 = pd_op.assign %10#1 : (!t) -> !t
  %12:2 = pd_op.dropout %11, %number : (!t, !one) -> (!t, tensor<?x?x?x?xui8>)
  %y = pd_op.transpose %12#0 {perm = [0, 2, 3, 1]} : (!t) -> !t
  %mask = pd_op.transpose %12#1 {perm = [0, 2, 3, 1]}
      : (tensor<?x?x?x?xui8>) -> tensor<?x?x?x?xui8>
  return %y, %mask : !t, tensor<?x?x?x?xui8>
}

// CHECK-LABEL: @reductions
// CHECK: %[[ROWS:.*]] = pd_op.full_int_array {dtype = i64, value = [1]}
// CHECK: pd_op.sum %arg0, %[[ROWS]]
// CHECK: pd_op.p_norm %{{.*}} {axis = 2 : i64
// CHECK: pd_op.any %arg0 {axis = [1, 2]}
// CHECK: %[[CHANNELS:.*]] = pd_op.full_int_array {dtype = i64, value = [3]}
// CHECK: pd_op.argmax %arg0, %[[CHANNELS]]
func.func @reductions(%image: !t) -> (!t, tensor<?x?xi1>, tensor<?x?x?xi64>) {
  %x = pd_op.transpose %image {perm = [0, 3, 1, 2]} : (!t) -> !t
  %channels = pd_op.constant dense<1> : tensor<1xi64>
  %rows = pd_op.constant dense<2> : tensor<1xi64>
  %0 = pd_op.sum %x, %rows {keepdim = true} : (!t, tensor<1xi64>) -> !t
  %1 = pd_op.p_norm %0 {axis = -1, keepdim = true} : (!t) -> !t
  %2 = pd_op.any %x {axis = [2, 3]} : (!t) -> tensor<?x?xi1>
  %3 = pd_op.argmax %x, %channels {dtype = i64} : (!t, tensor<1xi64>) -> tensor<?x?x?xi64>
  %y = pd_op.transpose %1 {perm = [0, 2, 3, 1]} : (!t) -> !t
  return %y, %2, %3 : !t, tensor<?x?xi1>, tensor<?x?x?xi64>
}

// In NCHW, the axes that this leaves would be in another order.
// CHECK-LABEL: @reduction_of_rows_cannot
// CHECK: pd_op.transpose
// CHECK: pd_op.any %{{.*}} {axis = [1]}
func.func @reduction_of_rows_cannot(%image: !t) -> tensor<?x?x?xi1> {
  %x = pd_op.transpose %image {perm = [0, 2, 3, 1]} : (!t) -> !t
  %0 = pd_op.any %x {axis = [1]} : (!t) -> tensor<?x?x?xi1>
  return %0 : tensor<?x?x?xi1>
}
