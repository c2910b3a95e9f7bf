module {
  func.func @activation(%arg0: tensor<?xf32>) {
    %0 = pd_op.relu %arg0 : (tensor<?xf32>) -> tensor<?xf32>
    %1 = pd_op.sigmoid %arg0 : (tensor<?xf32>) -> tensor<?xf32>
    %2 = pd_op.hardsigmoid %arg0 {offset = 2.500000e-01 : f64, slope = 1.250000e-01 : f64} : (tensor<?xf32>) -> tensor<?xf32>
    %3 = pd_op.hardswish %arg0 : (tensor<?xf32>) -> tensor<?xf32>
    %4 = pd_op.gelu %arg0 {approximate = true} : (tensor<?xf32>) -> tensor<?xf32>
    %5 = pd_op.softmax %arg0 {axis = 0 : i64} : (tensor<?xf32>) -> tensor<?xf32>
    return
  }
  func.func @binary(%arg0: tensor<?xf32>, %arg1: tensor<2x1xf32>) {
    %0 = pd_op.add %arg0, %arg1 : (tensor<?xf32>, tensor<2x1xf32>) -> tensor<2x?xf32>
    %1 = pd_op.subtract %arg0, %arg0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    %2 = pd_op.multiply %arg0, %arg0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    %3 = pd_op.divide %arg0, %arg0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    %4 = pd_op.maximum %arg0, %arg0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    %5 = pd_op.minimum %arg0, %arg0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    %6 = pd_op.fmax %arg0, %arg0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    %7 = pd_op.fmin %arg0, %arg0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    return
  }
  func.func @convolution(%arg0: tensor<1x4x8x8xf32>, %arg1: tensor<4x4x3x3xf32>, %arg2: tensor<4x1x3x3xf32>, %arg3: tensor<0xi64>, %arg4: tensor<2xi32>) {
    %0 = pd_op.conv2d %arg0, %arg1 {dilations = [1, 2], paddings = [0, 1, 2, 3], strides = [2, 1]} : (tensor<1x4x8x8xf32>, tensor<4x4x3x3xf32>) -> tensor<1x4x4x9xf32>
    %1 = pd_op.depthwise_conv2d %arg0, %arg2 {groups = 4 : i64, padding_algorithm = "SAME"} : (tensor<1x4x8x8xf32>, tensor<4x1x3x3xf32>) -> tensor<1x4x8x8xf32>
    %2 = pd_op.conv2d_transpose %arg0, %arg1, %arg3 {output_padding = [1, 0], strides = [2, 2]} : (tensor<1x4x8x8xf32>, tensor<4x4x3x3xf32>, tensor<0xi64>) -> tensor<1x4x18x17xf32>
    %3 = pd_op.depthwise_conv2d_transpose %arg0, %arg2, %arg4 {groups = 4 : i64} : (tensor<1x4x8x8xf32>, tensor<4x1x3x3xf32>, tensor<2xi32>) -> tensor<1x4x?x?xf32>
    return
  }
  func.func @creation(%arg0: tensor<?xf32>) {
    %0 = pd_op.constant dense<[true, false]> : tensor<2xi1>
    %1 = pd_op.parameter "linear_0.b_0" dense_resource<bias> : tensor<2xf32>
    %2 = pd_op.full {dtype = bf16, shape = [1], value = 1.500000e+00 : f64} : tensor<1xbf16>
    %3 = pd_op.full_int_array {dtype = i32, value = [1, -1]} : tensor<2xi32>
    %4 = pd_op.shape64 %arg0 : (tensor<?xf32>) -> tensor<1xi64>
    %5 = pd_op.full_with_tensor %2, %4 {dtype = ui8} : (tensor<1xbf16>, tensor<1xi64>) -> tensor<?xui8>
    return
  }
  func.func @interpolation(%arg0: tensor<1x4x8x8xf32>, %arg1: tensor<2xi32>, %arg2: tensor<i64>) {
    %0 = pd_op.nearest_interp %arg0 {align_corners = true, scale = [2.000000e+00, 5.000000e-01]} : (tensor<1x4x8x8xf32>) -> tensor<1x4x16x4xf32>
    %1 = pd_op.nearest_interp %arg0 {data_format = "NHWC", out_h = 3 : i64, out_w = 5 : i64} : (tensor<1x4x8x8xf32>) -> tensor<1x3x5x8xf32>
    %2 = pd_op.constant dense<2.000000e+00> : tensor<1xf32>
    %3 = pd_op.nearest_interp %arg0 out_size %arg1 size_tensor [%arg2, %arg2] scale_tensor %2 : (tensor<1x4x8x8xf32>, tensor<2xi32>, tensor<i64>, tensor<i64>, tensor<1xf32>) -> tensor<1x4x?x?xf32>
    return
  }
  func.func @manipulation(%arg0: tensor<?x3xf32>, %arg1: tensor<1xi64>, %arg2: tensor<3xi64>) {
    %0 = pd_op.full_int_array {dtype = i64, value = [-1]} : tensor<1xi64>
    %1 = pd_op.transpose %arg0 {perm = [-1, 0]} : (tensor<?x3xf32>) -> tensor<3x?xf32>
    %2 = pd_op.concat [%arg0, %arg0], %0 : (tensor<?x3xf32>, tensor<?x3xf32>, tensor<1xi64>) -> tensor<?x6xf32>
    %3 = pd_op.slice %arg0, %0, %arg1 {axes = [1], decrease_axis = [1], infer_flags = [1]} : (tensor<?x3xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
    %4 = pd_op.expand %arg0, %arg2 : (tensor<?x3xf32>, tensor<3xi64>) -> tensor<?x?x3xf32>
    return
  }
  func.func @matmul(%arg0: tensor<?x3xf32>) {
    %0 = pd_op.matmul %arg0, %arg0 {transpose_x = true} : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<3x3xf32>
    return
  }
  func.func @normalization(%arg0: tensor<?x3xf32>, %arg1: tensor<3xf32>) {
    %out, %mean_out, %variance_out, %saved_mean, %saved_variance, %reserve_space = pd_op.batch_norm %arg0, %arg1, %arg1 scale %arg1 bias %arg1 {epsilon = 1.000000e-03 : f64, is_test = true} : (tensor<?x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<?x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<?xui8>)
    %out_0, %mean_out_1, %variance_out_2, %saved_mean_3, %saved_variance_4, %reserve_space_5 = pd_op.batch_norm %arg0, %arg1, %arg1 bias %arg1 : (tensor<?x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<?x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<?xui8>)
    return
  }
  func.func @pooling(%arg0: tensor<1x4x8x8xf32>) {
    %0 = pd_op.full_int_array {dtype = i64, value = [3, 3]} : tensor<2xi64>
    %1 = pd_op.pool2d %arg0, %0 {ceil_mode = true, pooling_type = "max", strides = [2, 2]} : (tensor<1x4x8x8xf32>, tensor<2xi64>) -> tensor<1x4x4x4xf32>
    %2 = pd_op.pool2d %arg0, %0 {adaptive = true, exclusive = false, pooling_type = "avg"} : (tensor<1x4x8x8xf32>, tensor<2xi64>) -> tensor<1x4x3x3xf32>
    return
  }
  func.func @reduction(%arg0: tensor<?x3xf32>) {
    %0 = pd_op.full_int_array {dtype = i64, value = [0]} : tensor<1xi64>
    %1 = pd_op.sum %arg0, %0 {dtype = f64} : (tensor<?x3xf32>, tensor<1xi64>) -> tensor<3xf64>
    %2 = pd_op.max %arg0, %0 {keepdim = true} : (tensor<?x3xf32>, tensor<1xi64>) -> tensor<1x3xf32>
    %3 = pd_op.mean %arg0, %0 : (tensor<?x3xf32>, tensor<1xi64>) -> tensor<3xf32>
    return
  }
  func.func @reshaping(%arg0: tensor<?x3xf32>) {
    %0 = pd_op.full_int_array {dtype = i64, value = [-1]} : tensor<1xi64>
    %1 = pd_op.reshape %arg0, %0 : (tensor<?x3xf32>, tensor<1xi64>) -> tensor<?xf32>
    %2 = pd_op.flatten %arg0 {start_axis = -2 : i64, stop_axis = 1 : i64} : (tensor<?x3xf32>) -> tensor<?xf32>
    %3 = pd_op.unsqueeze %arg0, %0 : (tensor<?x3xf32>, tensor<1xi64>) -> tensor<?x3x1xf32>
    %4 = pd_op.squeeze %3, %0 : (tensor<?x3x1xf32>, tensor<1xi64>) -> tensor<?x3xf32>
    return
  }
  func.func @unary(%arg0: tensor<?xf32>, %arg1: tensor<1xf32>) {
    %0 = pd_op.erf %arg0 : (tensor<?xf32>) -> tensor<?xf32>
    %1 = pd_op.exp %arg0 : (tensor<?xf32>) -> tensor<?xf32>
    %2 = pd_op.tanh %arg0 : (tensor<?xf32>) -> tensor<?xf32>
    %3 = pd_op.sqrt %arg0 : (tensor<?xf32>) -> tensor<4xf32>
    %4 = pd_op.cast %arg0 {dtype = i16} : (tensor<?xf32>) -> tensor<?xi16>
    %5 = pd_op.scale %arg0, %arg1 {bias = 1.000000e+00 : f64, bias_after_scale = false} : (tensor<?xf32>, tensor<1xf32>) -> tensor<?xf32>
    return
  }
  func.func @attributes(%arg0: tensor<?x3xf32> {pd_op.dims = [#pd_op.dim<name = "N", min = 1, max = 64, multiple_of = 2>, #pd_op.dim<>], pd_op.name = "x"}) {
    %0 = pd_op.relu %arg0 {pd_op.shapes = [#pd_op.shape<()[s0] -> (s0, 3), ["N"]>]} : (tensor<?x3xf32>) -> tensor<?x3xf32>
    return
  }
  func.func @layer(%arg0: tensor<?x2xf32> {pd_op.name = "x"}) -> (tensor<?x2xf32> {pd_op.name = "y"}) {
    %0 = pd_op.parameter "b" dense_resource<bias> : tensor<2xf32>
    %1 = pd_op.add %0, %0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    %2 = pd_op.add %arg0, %1 : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32> loc("/Net/Linear/")
    return %2 : tensor<?x2xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      bias: "0x040000000000803F00000040"
    }
  }
#-}
