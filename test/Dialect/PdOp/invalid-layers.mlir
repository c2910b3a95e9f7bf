// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @prelu_channels(%x: tensor<2x3xf32>, %alpha: tensor<2xf32>) {
  // expected-error @+1 {{has an 'alpha' of the wrong size for its 'mode'}}
  %0 = pd_op.prelu %x, %alpha {mode = "channel"} : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @prelu_vector(%x: tensor<2xf32>) {
  // expected-error @+1 {{needs 'x' to have a channel axis}}
  %0 = pd_op.prelu %x, %x {mode = "channel"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @prelu_scalar(%x: tensor<f32>) {
  // expected-error @+1 {{needs 'x' to have a batch axis}}
  %0 = pd_op.prelu %x, %x {mode = "element"} : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @rrelu_training(%x: tensor<2xf32>) {
  // expected-error @+1 {{is in training mode, which is not supported}}
  %0:2 = pd_op.rrelu %x {is_test = false} : (tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  return
}

// -----

func.func @softshrink_threshold(%x: tensor<2xf32>) {
  // expected-error @+1 {{that is not negative}}
  %0 = pd_op.softshrink %x {threshold = -1.0} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @maxout_no_groups(%x: tensor<1x6x2x2xf32>) {
  // expected-error @+1 {{needs positive 'groups'}}
  %0 = pd_op.maxout %x {groups = 0} : (tensor<1x6x2x2xf32>) -> tensor<1x?x2x2xf32>
  return
}

// -----

func.func @maxout_uneven(%x: tensor<1x6x2x2xf32>) {
  // expected-error @+1 {{cannot split its channels into 'groups'}}
  %0 = pd_op.maxout %x {groups = 4} : (tensor<1x6x2x2xf32>) -> tensor<1x?x2x2xf32>
  return
}

// -----

func.func @instance_norm_format(%x: tensor<1x2x3xf32>) {
  // expected-error @+1 {{needs a 'data_format' of NCHW or NHWC}}
  %0:3 = pd_op.instance_norm %x {data_format = "NLC"}
      : (tensor<1x2x3xf32>) -> (tensor<1x2x3xf32>, tensor<2xf32>, tensor<2xf32>)
  return
}

// -----

func.func @lp_pool2d_norm(%x: tensor<1x1x2x2xf32>) {
  // expected-error @+1 {{needs a 'norm_type' other than 0}}
  %0 = pd_op.lp_pool2d %x {kernel_size = [1, 1], norm_type = 0.0}
      : (tensor<1x1x2x2xf32>) -> tensor<1x1x2x2xf32>
  return
}

// -----

!volume = tensor<1x1x2x2x2xf32>
func.func @pool3d_window(%x: !volume) {
  // expected-error @+1 {{needs three positive items in 'kernel_size'}}
  %0 = pd_op.pool3d %x {kernel_size = [1, 1], pooling_type = "max"} : (!volume) -> !volume
  return
}

// -----

!volume = tensor<1x1x2x2x2xf32>
func.func @pool3d_depth(%x: !volume) {
  // expected-error @+1 {{has a window that does not fit the depth}}
  %0 = pd_op.pool3d %x {kernel_size = [4, 1, 1], strides = [2, 1, 1], pooling_type = "max"}
      : (!volume) -> !volume
  return
}

// -----

!volume = tensor<1x1x1x1x1xf32>
func.func @conv3d_paddings(%x: !volume) {
  // expected-error @+1 {{needs three or six 'paddings'}}
  %0 = pd_op.conv3d %x, %x {paddings = [0, 0, 0, 0]} : (!volume, !volume) -> !volume
  return
}

// -----

!volume = tensor<1x1x1x1x1xf32>
func.func @conv3d_format(%x: !volume) {
  // expected-error @+1 {{NCDHW or NDHWC}}
  %0 = pd_op.conv3d %x, %x {data_format = "NHWC"} : (!volume, !volume) -> !volume
  return
}

// -----

!volume = tensor<1x1x1x1x1xf32>
func.func @conv3d_transpose_size(%x: !volume) {
  // expected-error @+1 {{needs three items or none in 'output_size'}}
  %0 = pd_op.conv3d_transpose %x, %x {output_size = [1, 1]} : (!volume, !volume) -> !volume
  return
}
