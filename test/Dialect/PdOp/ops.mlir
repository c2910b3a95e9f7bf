// RUN: pd-opt %s | pd-opt | FileCheck %s
// RUN: pd-opt %s --mlir-print-op-generic | pd-opt | FileCheck %s
// RUN: pd-opt %s --emit-bytecode | pd-opt | FileCheck %s

!v = tensor<?xf32>

// CHECK-LABEL: func @activation
func.func @activation(%x: !v) {
  // CHECK-NEXT: pd_op.relu %arg0 : (tensor<?xf32>) -> tensor<?xf32>
  %0 = pd_op.relu %x : (!v) -> !v
  // CHECK-NEXT: pd_op.sigmoid %arg0 :
  %1 = pd_op.sigmoid %x : (!v) -> !v
  // CHECK-NEXT: pd_op.hardsigmoid %arg0 {offset = 2.500000e-01 : f64, slope = 1.250000e-01 : f64} :
  %2 = pd_op.hardsigmoid %x {slope = 0.125, offset = 0.25} : (!v) -> !v
  // CHECK-NEXT: pd_op.hardswish %arg0 :
  %3 = pd_op.hardswish %x : (!v) -> !v
  // CHECK-NEXT: pd_op.gelu %arg0 {approximate = true} :
  %4 = pd_op.gelu %x {approximate = true} : (!v) -> !v
  // CHECK-NEXT: pd_op.softmax %arg0 {axis = 0 : i64} :
  %5 = pd_op.softmax %x {axis = 0} : (!v) -> !v
  return
}

// CHECK-LABEL: func @binary
func.func @binary(%x: !v, %y: tensor<2x1xf32>) {
  // CHECK-NEXT: pd_op.add %arg0, %arg1 : (tensor<?xf32>, tensor<2x1xf32>) -> tensor<2x?xf32>
  %0 = pd_op.add %x, %y : (!v, tensor<2x1xf32>) -> tensor<2x?xf32>
  // CHECK-NEXT: pd_op.subtract %arg0, %arg0 :
  %1 = pd_op.subtract %x, %x : (!v, !v) -> !v
  // CHECK-NEXT: pd_op.multiply %arg0, %arg0 :
  %2 = pd_op.multiply %x, %x : (!v, !v) -> !v
  // CHECK-NEXT: pd_op.divide %arg0, %arg0 :
  %3 = pd_op.divide %x, %x : (!v, !v) -> !v
  // CHECK-NEXT: pd_op.maximum %arg0, %arg0 :
  %4 = pd_op.maximum %x, %x : (!v, !v) -> !v
  // CHECK-NEXT: pd_op.minimum %arg0, %arg0 :
  %5 = pd_op.minimum %x, %x : (!v, !v) -> !v
  // CHECK-NEXT: pd_op.fmax %arg0, %arg0 :
  %6 = pd_op.fmax %x, %x : (!v, !v) -> !v
  // CHECK-NEXT: pd_op.fmin %arg0, %arg0 :
  %7 = pd_op.fmin %x, %x : (!v, !v) -> !v
  return
}

!image = tensor<1x4x8x8xf32>
!dense = tensor<4x4x3x3xf32>
!depthwise = tensor<4x1x3x3xf32>

// CHECK-LABEL: func @convolution
func.func @convolution(%x: !image, %w: !dense, %d: !depthwise, %none: tensor<0xi64>,
                       %size: tensor<2xi32>) {
  // CHECK-NEXT: pd_op.conv2d %arg0, %arg1 {dilations = [1, 2], paddings = [0, 1, 2, 3], strides = [2, 1]}
  // CHECK-SAME: -> tensor<1x4x4x9xf32>
  %0 = pd_op.conv2d %x, %w {strides = [2, 1], paddings = [0, 1, 2, 3], dilations = [1, 2]}
      : (!image, !dense) -> tensor<1x4x4x9xf32>
  // CHECK-NEXT: pd_op.depthwise_conv2d %arg0, %arg2 {groups = 4 : i64, padding_algorithm = "SAME"} :
  %1 = pd_op.depthwise_conv2d %x, %d {groups = 4, padding_algorithm = "SAME"}
      : (!image, !depthwise) -> !image
  // CHECK-NEXT: pd_op.conv2d_transpose %arg0, %arg1, %arg3 {output_padding = [1, 0], strides = [2, 2]} :
  %2 = pd_op.conv2d_transpose %x, %w, %none {strides = [2, 2], output_padding = [1, 0]}
      : (!image, !dense, tensor<0xi64>) -> tensor<1x4x18x17xf32>
  // CHECK-NEXT: pd_op.depthwise_conv2d_transpose %arg0, %arg2, %arg4 {groups = 4 : i64} :
  %3 = pd_op.depthwise_conv2d_transpose %x, %d, %size {groups = 4}
      : (!image, !depthwise, tensor<2xi32>) -> tensor<1x4x?x?xf32>
  return
}

// CHECK-LABEL: func @creation
func.func @creation(%x: !v) {
  // CHECK-NEXT: pd_op.constant dense<[true, false]> : tensor<2xi1>
  %0 = pd_op.constant dense<[true, false]> : tensor<2xi1>
  // CHECK-NEXT: pd_op.parameter "linear_0.b_0" dense_resource<bias> : tensor<2xf32>
  %1 = pd_op.parameter "linear_0.b_0" dense_resource<bias> : tensor<2xf32>
  // CHECK-NEXT: %[[VALUE:.+]] = pd_op.full {dtype = bf16, shape = [1], value = 1.500000e+00 : f64} : tensor<1xbf16>
  %2 = pd_op.full {shape = [1], value = 1.5, dtype = bf16} : tensor<1xbf16>
  // CHECK-NEXT: pd_op.full_int_array {dtype = i32, value = [1, -1]} : tensor<2xi32>
  %3 = pd_op.full_int_array {value = [1, -1], dtype = i32} : tensor<2xi32>
  // CHECK-NEXT: %[[SHAPE:.+]] = pd_op.shape64 %arg0 : (tensor<?xf32>) -> tensor<1xi64>
  %4 = pd_op.shape64 %x : (!v) -> tensor<1xi64>
  // CHECK-NEXT: pd_op.full_with_tensor %[[VALUE]], %[[SHAPE]] {dtype = ui8} :
  %5 = pd_op.full_with_tensor %2, %4 {dtype = ui8}
      : (tensor<1xbf16>, tensor<1xi64>) -> tensor<?xui8>
  return
}

// CHECK-LABEL: func @interpolation
func.func @interpolation(%x: !image, %size: tensor<2xi32>, %side: tensor<i64>) {
  // CHECK-NEXT: pd_op.nearest_interp %arg0 {align_corners = true, scale = [2.000000e+00, 5.000000e-01]} :
  %0 = pd_op.nearest_interp %x {scale = [2.0, 0.5], align_corners = true}
      : (!image) -> tensor<1x4x16x4xf32>
  // CHECK-NEXT: pd_op.nearest_interp %arg0 {data_format = "NHWC", out_h = 3 : i64, out_w = 5 : i64} :
  %1 = pd_op.nearest_interp %x {out_h = 3, out_w = 5, data_format = "NHWC"}
      : (!image) -> tensor<1x3x5x8xf32>
  // CHECK-NEXT: %[[SCALE:.+]] = pd_op.constant
  %scale = pd_op.constant dense<2.0> : tensor<1xf32>
  // CHECK-NEXT: pd_op.nearest_interp %arg0 out_size %arg1 size_tensor [%arg2, %arg2] scale_tensor %[[SCALE]] :
  %2 = pd_op.nearest_interp %x out_size %size size_tensor [%side, %side] scale_tensor %scale
      : (!image, tensor<2xi32>, tensor<i64>, tensor<i64>, tensor<1xf32>) -> tensor<1x4x?x?xf32>
  return
}

!rows = tensor<?x3xf32>
!one = tensor<1xi64>

// CHECK-LABEL: func @manipulation
func.func @manipulation(%x: !rows, %bound: !one, %shape: tensor<3xi64>) {
  // CHECK-NEXT: %[[AXIS:.+]] = pd_op.full_int_array
  %axis = pd_op.full_int_array {value = [-1], dtype = i64} : !one
  // CHECK-NEXT: pd_op.transpose %arg0 {perm = [-1, 0]} :
  %0 = pd_op.transpose %x {perm = [-1, 0]} : (!rows) -> tensor<3x?xf32>
  // CHECK-NEXT: pd_op.concat [%arg0, %arg0], %[[AXIS]] :
  %1 = pd_op.concat [%x, %x], %axis : (!rows, !rows, !one) -> tensor<?x6xf32>
  // CHECK-NEXT: pd_op.slice %arg0, %[[AXIS]], %arg1 {axes = [1], decrease_axis = [1], infer_flags = [1]} :
  %2 = pd_op.slice %x, %axis, %bound {axes = [1], infer_flags = [1], decrease_axis = [1]}
      : (!rows, !one, !one) -> !v
  // CHECK-NEXT: pd_op.expand %arg0, %arg2 :
  %3 = pd_op.expand %x, %shape : (!rows, tensor<3xi64>) -> tensor<?x?x3xf32>
  return
}

// CHECK-LABEL: func @matmul
func.func @matmul(%x: !rows) {
  // CHECK-NEXT: pd_op.matmul %arg0, %arg0 {transpose_x = true} :
  %0 = pd_op.matmul %x, %x {transpose_x = true} : (!rows, !rows) -> tensor<3x3xf32>
  return
}

!c = tensor<3xf32>

// CHECK-LABEL: func @normalization
func.func @normalization(%x: !rows, %c: !c) {
  // CHECK-NEXT: pd_op.batch_norm %arg0, %arg1, %arg1 scale %arg1 bias %arg1 {epsilon = 1.000000e-03 : f64, is_test = true} :
  %0:6 = pd_op.batch_norm %x, %c, %c scale %c bias %c {is_test = true, epsilon = 1.0e-3}
      : (!rows, !c, !c, !c, !c) -> (!rows, !c, !c, !c, !c, tensor<?xui8>)
  // CHECK-NEXT: pd_op.batch_norm %arg0, %arg1, %arg1 bias %arg1 :
  %1:6 = pd_op.batch_norm %x, %c, %c bias %c
      : (!rows, !c, !c, !c) -> (!rows, !c, !c, !c, !c, tensor<?xui8>)
  return
}

// CHECK-LABEL: func @pooling
func.func @pooling(%x: !image) {
  // CHECK-NEXT: %[[SIZE:.+]] = pd_op.full_int_array
  %size = pd_op.full_int_array {value = [3, 3], dtype = i64} : tensor<2xi64>
  // CHECK-NEXT: pd_op.pool2d %arg0, %[[SIZE]] {ceil_mode = true, pooling_type = "max", strides = [2, 2]} :
  %0 = pd_op.pool2d %x, %size {pooling_type = "max", strides = [2, 2], ceil_mode = true}
      : (!image, tensor<2xi64>) -> tensor<1x4x4x4xf32>
  // CHECK-NEXT: pd_op.pool2d %arg0, %[[SIZE]] {adaptive = true, exclusive = false, pooling_type = "avg"} :
  %1 = pd_op.pool2d %x, %size {pooling_type = "avg", adaptive = true, exclusive = false}
      : (!image, tensor<2xi64>) -> tensor<1x4x3x3xf32>
  return
}

// CHECK-LABEL: func @reduction
func.func @reduction(%x: !rows) {
  // CHECK-NEXT: %[[AXIS:.+]] = pd_op.full_int_array
  %axis = pd_op.full_int_array {value = [0], dtype = i64} : !one
  // CHECK-NEXT: pd_op.sum %arg0, %[[AXIS]] {dtype = f64} :
  %0 = pd_op.sum %x, %axis {dtype = f64} : (!rows, !one) -> tensor<3xf64>
  // CHECK-NEXT: pd_op.max %arg0, %[[AXIS]] {keepdim = true} :
  %1 = pd_op.max %x, %axis {keepdim = true} : (!rows, !one) -> tensor<1x3xf32>
  // CHECK-NEXT: pd_op.mean %arg0, %[[AXIS]] :
  %2 = pd_op.mean %x, %axis : (!rows, !one) -> !c
  return
}

// CHECK-LABEL: func @reshaping
func.func @reshaping(%x: !rows) {
  // CHECK-NEXT: %[[LAST:.+]] = pd_op.full_int_array
  %last = pd_op.full_int_array {value = [-1], dtype = i64} : !one
  // CHECK-NEXT: pd_op.reshape %arg0, %[[LAST]] :
  %0 = pd_op.reshape %x, %last : (!rows, !one) -> !v
  // CHECK-NEXT: pd_op.flatten %arg0 {start_axis = -2 : i64, stop_axis = 1 : i64} :
  %1 = pd_op.flatten %x {start_axis = -2, stop_axis = 1} : (!rows) -> !v
  // CHECK-NEXT: %[[LONGER:.+]] = pd_op.unsqueeze %arg0, %[[LAST]] :
  %2 = pd_op.unsqueeze %x, %last : (!rows, !one) -> tensor<?x3x1xf32>
  // CHECK-NEXT: pd_op.squeeze %[[LONGER]], %[[LAST]] :
  %3 = pd_op.squeeze %2, %last : (tensor<?x3x1xf32>, !one) -> !rows
  return
}

// CHECK-LABEL: func @structure
func.func @structure(%x: !rows, %w: !c, %n: index) {
  // CHECK-NEXT: %[[FUSED:.+]] = pd_op.fused -> tensor<?xf32> {
  // CHECK-NEXT:   %[[PRODUCT:.+]] = pd_op.matmul
  // CHECK-NEXT:   pd_op.yield %[[PRODUCT]] : tensor<?xf32>
  // CHECK-NEXT: }
  %0 = pd_op.fused -> !v {
    %1 = pd_op.matmul %x, %w : (!rows, !c) -> !v
    pd_op.yield %1 : !v
  }
  // CHECK-NEXT: pd_op.stretch %[[FUSED]] to [%arg2] : (tensor<?xf32>) -> tensor<?xf32>
  %2 = pd_op.stretch %0 to [%n] : (!v) -> !v
  // CHECK-NEXT: pd_op.bind_shape %arg0, [%arg2] : tensor<?x3xf32>
  pd_op.bind_shape %x, [%n] : !rows
  return
}

// CHECK-LABEL: func @unary
func.func @unary(%x: !v, %factor: tensor<1xf32>) {
  // CHECK-NEXT: pd_op.erf %arg0 :
  %0 = pd_op.erf %x : (!v) -> !v
  // CHECK-NEXT: pd_op.exp %arg0 :
  %1 = pd_op.exp %x : (!v) -> !v
  // CHECK-NEXT: pd_op.tanh %arg0 :
  %2 = pd_op.tanh %x : (!v) -> !v
  // A type may be more static than the rule gives.
  // CHECK-NEXT: pd_op.sqrt %arg0 : (tensor<?xf32>) -> tensor<4xf32>
  %3 = pd_op.sqrt %x : (!v) -> tensor<4xf32>
  // CHECK-NEXT: pd_op.cast %arg0 {dtype = i16} :
  %4 = pd_op.cast %x {dtype = i16} : (!v) -> tensor<?xi16>
  // CHECK-NEXT: pd_op.scale %arg0, %arg1 {bias = 1.000000e+00 : f64, bias_after_scale = false} :
  %5 = pd_op.scale %x, %factor {bias = 1.0, bias_after_scale = false}
      : (!v, tensor<1xf32>) -> !v
  return
}

// CHECK-LABEL: func @attributes
//  CHECK-SAME:   pd_op.dims = [#pd_op.dim<name = "N", min = 1, max = 64, multiple_of = 2>, #pd_op.dim<>]
//  CHECK-SAME:   pd_op.name = "x"
func.func @attributes(%x: !rows {pd_op.name = "x", pd_op.dims = [
    #pd_op.dim<name = "N", min = 1, max = 64, multiple_of = 2>, #pd_op.dim<>]}) {
  // CHECK-NEXT: pd_op.shapes = [#pd_op.shape<()[s0] -> (s0, 3), ["N"]>]
  %0 = pd_op.relu %x {pd_op.shapes = [#pd_op.shape<()[s0] -> (s0, 3), ["N"]>]}
      : (!rows) -> !rows
  return
}

// CHECK: bias: "0x040000000000803F00000040"
{-#
  dialect_resources: { builtin: { bias: "0x040000000000803F00000040" } }
#-}
