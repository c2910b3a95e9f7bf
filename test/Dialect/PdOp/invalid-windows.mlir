// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @input_rank(%x: tensor<4x8x8xf32>, %w: tensor<4x4x3x3xf32>) {
  // expected-error @+1 {{needs 'input' to have rank 4, not 3}}
  %0 = pd_op.conv2d %x, %w
      : (tensor<4x8x8xf32>, tensor<4x4x3x3xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @filter_rank(%x: tensor<1x4x8x8xf32>, %w: tensor<4x4xf32>) {
  // expected-error @+1 {{needs 'filter' to have rank 4, not 2}}
  %0 = pd_op.conv2d %x, %w
      : (tensor<1x4x8x8xf32>, tensor<4x4xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @element_types(%x: tensor<1x4x8x8xf32>, %w: tensor<4x4x3x3xf64>) {
  // expected-error @+1 {{mixes the element types f32 and f64}}
  %0 = pd_op.conv2d %x, %w
      : (tensor<1x4x8x8xf32>, tensor<4x4x3x3xf64>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @groups(%x: tensor<1x4x8x8xf32>, %w: tensor<4x4x3x3xf32>) {
  // expected-error @+1 {{needs a positive number of 'groups'}}
  %0 = pd_op.conv2d %x, %w {groups = 0}
      : (tensor<1x4x8x8xf32>, tensor<4x4x3x3xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @strides(%x: tensor<1x4x8x8xf32>, %w: tensor<4x4x3x3xf32>) {
  // expected-error @+1 {{needs two positive 'strides' below 2^20}}
  %0 = pd_op.conv2d %x, %w {strides = [1, 0]}
      : (tensor<1x4x8x8xf32>, tensor<4x4x3x3xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @dilations(%x: tensor<1x4x8x8xf32>, %w: tensor<4x4x3x3xf32>) {
  // expected-error @+1 {{needs two positive 'dilations' below 2^20}}
  %0 = pd_op.conv2d %x, %w {dilations = [1]}
      : (tensor<1x4x8x8xf32>, tensor<4x4x3x3xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @paddings(%x: tensor<1x4x8x8xf32>, %w: tensor<4x4x3x3xf32>) {
  // expected-error @+1 {{needs two or four 'paddings' from 0 to 2^20}}
  %0 = pd_op.conv2d %x, %w {paddings = [1, 1, 1]}
      : (tensor<1x4x8x8xf32>, tensor<4x4x3x3xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @data_format(%x: tensor<1x4x8x8xf32>, %w: tensor<4x4x3x3xf32>) {
  // expected-error @+1 {{attribute 'data_format' failed to satisfy constraint: NCHW or NHWC}}
  %0 = pd_op.conv2d %x, %w {data_format = "NCDHW"}
      : (tensor<1x4x8x8xf32>, tensor<4x4x3x3xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @padding_algorithm(%x: tensor<1x4x8x8xf32>, %w: tensor<4x4x3x3xf32>) {
  // expected-error @+1 {{failed to satisfy constraint: EXPLICIT or SAME or VALID}}
  %0 = pd_op.conv2d %x, %w {padding_algorithm = "same"}
      : (tensor<1x4x8x8xf32>, tensor<4x4x3x3xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @input_channels(%x: tensor<1x4x8x8xf32>, %w: tensor<4x4x3x3xf32>) {
  // expected-error @+1 {{has a filter for another number of input channels: 4 must equal 8}}
  %0 = pd_op.conv2d %x, %w {groups = 2}
      : (tensor<1x4x8x8xf32>, tensor<4x4x3x3xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @output_channels(%x: tensor<1x4x8x8xf32>, %w: tensor<6x1x3x3xf32>) {
  // expected-error @+1 {{cannot share its output channels among its groups: 6 must be a multiple of 4}}
  %0 = pd_op.depthwise_conv2d %x, %w {groups = 4}
      : (tensor<1x4x8x8xf32>, tensor<6x1x3x3xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @empty_input(%x: tensor<1x4x0x8xf32>, %w: tensor<4x4x3x3xf32>) {
  // expected-error @+1 {{has an input of no height}}
  %0 = pd_op.conv2d %x, %w {paddings = [2, 2]}
      : (tensor<1x4x0x8xf32>, tensor<4x4x3x3xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @empty_window(%x: tensor<1x4x8x8xf32>, %w: tensor<4x4x3x0xf32>) {
  // expected-error @+1 {{has a window of no width}}
  %0 = pd_op.conv2d %x, %w
      : (tensor<1x4x8x8xf32>, tensor<4x4x3x0xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @large_window(%x: tensor<1x4x8x8xf32>, %w: tensor<4x4x3x3xf32>) {
  // expected-error @+1 {{has a window that does not fit the width}}
  %0 = pd_op.conv2d %x, %w {dilations = [1, 4]}
      : (tensor<1x4x8x8xf32>, tensor<4x4x3x3xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @output_size_of_unknown_length(%x: tensor<1x4x8x8xf32>, %w: tensor<4x4x3x3xf32>, %size: tensor<?xi64>) {
  // expected-error @+1 {{needs 'output_size' to be a short list of known length}}
  %0 = pd_op.conv2d_transpose %x, %w, %size
      : (tensor<1x4x8x8xf32>, tensor<4x4x3x3xf32>, tensor<?xi64>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @output_size_length(%x: tensor<1x4x8x8xf32>, %w: tensor<4x4x3x3xf32>, %size: tensor<1xi64>) {
  // expected-error @+1 {{needs two items or none in 'output_size' and 'output_padding'}}
  %0 = pd_op.conv2d_transpose %x, %w, %size
      : (tensor<1x4x8x8xf32>, tensor<4x4x3x3xf32>, tensor<1xi64>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @output_padding_length(%x: tensor<1x4x8x8xf32>, %w: tensor<4x4x3x3xf32>, %size: tensor<0xi64>) {
  // expected-error @+1 {{needs two items or none}}
  %0 = pd_op.conv2d_transpose %x, %w, %size {output_padding = [0]}
      : (tensor<1x4x8x8xf32>, tensor<4x4x3x3xf32>, tensor<0xi64>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @transposed_input_channels(%x: tensor<1x4x8x8xf32>, %w: tensor<2x4x3x3xf32>, %size: tensor<0xi64>) {
  // expected-error @+1 {{has a filter for another number of input channels: 4 must equal 2}}
  %0 = pd_op.conv2d_transpose %x, %w, %size
      : (tensor<1x4x8x8xf32>, tensor<2x4x3x3xf32>, tensor<0xi64>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @transposed_groups(%x: tensor<1x4x8x8xf32>, %w: tensor<4x4x3x3xf32>, %size: tensor<0xi64>) {
  // expected-error @+1 {{cannot share its input channels among its groups}}
  %0 = pd_op.conv2d_transpose %x, %w, %size {groups = 3}
      : (tensor<1x4x8x8xf32>, tensor<4x4x3x3xf32>, tensor<0xi64>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @small_output_size(%x: tensor<1x4x8x8xf32>, %w: tensor<4x4x3x3xf32>) {
  %size = pd_op.full_int_array {value = [9, 10], dtype = i64} : tensor<2xi64>
  // expected-error @+1 {{has too small an output size}}
  %0 = pd_op.conv2d_transpose %x, %w, %size
      : (tensor<1x4x8x8xf32>, tensor<4x4x3x3xf32>, tensor<2xi64>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @large_output_padding(%x: tensor<1x4x8x8xf32>, %w: tensor<4x4x3x3xf32>, %size: tensor<0xi64>) {
  // expected-error @+1 {{has too large an output size}}
  %0 = pd_op.conv2d_transpose %x, %w, %size {output_padding = [0, 1]}
      : (tensor<1x4x8x8xf32>, tensor<4x4x3x3xf32>, tensor<0xi64>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @pooling_rank(%x: tensor<4xf32>) {
  %size = pd_op.full_int_array {value = [2, 2], dtype = i64} : tensor<2xi64>
  // expected-error @+1 {{needs 'x' to have rank 4, not 1}}
  %0 = pd_op.pool2d %x, %size {pooling_type = "max"}
      : (tensor<4xf32>, tensor<2xi64>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @computed_kernel_size(%x: tensor<1x4x8x8xf32>, %size: tensor<2xi64>) {
  // expected-error @+1 {{needs 'kernel_size' to be a constant list}}
  %0 = pd_op.pool2d %x, %size {pooling_type = "max"}
      : (tensor<1x4x8x8xf32>, tensor<2xi64>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @kernel_size(%x: tensor<1x4x8x8xf32>) {
  %size = pd_op.full_int_array {value = [2, 0], dtype = i64} : tensor<2xi64>
  // expected-error @+1 {{needs two positive items in 'kernel_size'}}
  %0 = pd_op.pool2d %x, %size {pooling_type = "max"}
      : (tensor<1x4x8x8xf32>, tensor<2xi64>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @pooling_type(%x: tensor<1x4x8x8xf32>) {
  %size = pd_op.full_int_array {value = [2, 2], dtype = i64} : tensor<2xi64>
  // expected-error @+1 {{attribute 'pooling_type' failed to satisfy constraint: max or avg}}
  %0 = pd_op.pool2d %x, %size {pooling_type = "lp"}
      : (tensor<1x4x8x8xf32>, tensor<2xi64>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @large_kernel_size(%x: tensor<1x4x8x8xf32>) {
  %size = pd_op.full_int_array {value = [9, 2], dtype = i64} : tensor<2xi64>
  // expected-error @+1 {{has a window that does not fit the height}}
  %0 = pd_op.pool2d %x, %size {pooling_type = "max"}
      : (tensor<1x4x8x8xf32>, tensor<2xi64>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @interp_method(%x: tensor<1x4x8x8xf32>) {
  // expected-error @+1 {{attribute 'interp_method' failed to satisfy constraint: nearest}}
  %0 = pd_op.nearest_interp %x {interp_method = "bilinear"}
      : (tensor<1x4x8x8xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @computed_scale(%x: tensor<1x4x8x8xf32>, %scale: tensor<3xf32>) {
  // expected-error @+1 {{needs one positive scale below 2^20, or one for each spatial axis}}
  %0 = pd_op.nearest_interp %x scale_tensor %scale
      : (tensor<1x4x8x8xf32>, tensor<3xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @negative_scale(%x: tensor<1x4x8x8xf32>) {
  // expected-error @+1 {{needs one positive scale below 2^20}}
  %0 = pd_op.nearest_interp %x {scale = [2.0, -1.0]}
      : (tensor<1x4x8x8xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @out_size_of_unknown_length(%x: tensor<1x4x8x8xf32>, %size: tensor<?xi32>) {
  // expected-error @+1 {{needs 'out_size' to be a short list of known length}}
  %0 = pd_op.nearest_interp %x out_size %size
      : (tensor<1x4x8x8xf32>, tensor<?xi32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @out_size_length(%x: tensor<1x4x8x8xf32>, %size: tensor<3xi32>) {
  // expected-error @+1 {{needs a size for each spatial axis}}
  %0 = pd_op.nearest_interp %x out_size %size
      : (tensor<1x4x8x8xf32>, tensor<3xi32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @resizing_nothing(%x: tensor<1x4x0x8xf32>) {
  // expected-error @+1 {{has an empty input}}
  %0 = pd_op.nearest_interp %x {out_h = 2, out_w = 2}
      : (tensor<1x4x0x8xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @resizing_to_nothing(%x: tensor<1x4x8x8xf32>) {
  // expected-error @+1 {{has an empty output}}
  %0 = pd_op.nearest_interp %x {scale = [0.1, 1.0]}
      : (tensor<1x4x8x8xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @nearest_sequence(%x: tensor<1x2x3xf32>) {
  // expected-error @+1 {{needs 'x' to have rank 4 or 5}}
  %0 = pd_op.nearest_interp %x {out_w = 2}
      : (tensor<1x2x3xf32>) -> tensor<?x?x?xf32>
  return
}
