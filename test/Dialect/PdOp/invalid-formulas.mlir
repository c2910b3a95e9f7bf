// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @comparison_types(%x: tensor<2xf32>, %y: tensor<2xi32>) {
  // expected-error @+1 {{mixes the element types f32 and i32}}
  %0 = pd_op.less_than %x, %y
      : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xi1>
  return
}

// -----

func.func @where_shapes(%c: tensor<3xi1>, %x: tensor<2xf32>) {
  // expected-error @+1 {{cannot broadcast dimension 0 of [3] and [2]}}
  %0 = pd_op.where %c, %x, %x
      : (tensor<3xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @clip_bound(%x: tensor<2xf32>) {
  // expected-error @+1 {{needs one element in 'min'}}
  %0 = pd_op.clip %x, %x, %x
      : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @clip_order(%x: tensor<2xf32>) {
  %low = pd_op.constant dense<2.0> : tensor<1xf32>
  %high = pd_op.constant dense<1.0> : tensor<1xf32>
  // expected-error @+1 {{needs 'min' to be at most 'max'}}
  %0 = pd_op.clip %x, %low, %high
      : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @dropout_training(%x: tensor<2xf32>, %p: tensor<1xf32>) {
  // expected-error @+1 {{'pd_op.dropout' op is in training mode, which is not supported}}
  %0:2 = pd_op.dropout %x, %p {is_test = false}
      : (tensor<2xf32>, tensor<1xf32>) -> (tensor<2xf32>, tensor<2xui8>)
  return
}

// -----

func.func @dropout_probability(%x: tensor<2xf32>) {
  // expected-error @+1 {{needs one element in 'p'}}
  %0:2 = pd_op.dropout %x, %x
      : (tensor<2xf32>, tensor<2xf32>) -> (tensor<2xf32>, tensor<2xui8>)
  return
}

// -----

func.func @dropout_mode(%x: tensor<2xf32>, %p: tensor<1xf32>) {
  // expected-error @+1 {{downgrade_in_infer or upscale_in_train}}
  %0:2 = pd_op.dropout %x, %p {mode = "other"}
      : (tensor<2xf32>, tensor<1xf32>) -> (tensor<2xf32>, tensor<2xui8>)
  return
}

// -----

func.func @swiglu_scalar(%x: tensor<f32>) {
  // expected-error @+1 {{needs 'y', or an axis of 'x' to split}}
  %0 = pd_op.swiglu %x
      : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @swiglu_odd(%x: tensor<5xf32>) {
  // expected-error @+1 {{needs an even last extent}}
  %0 = pd_op.swiglu %x
      : (tensor<5xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @swiglu_shapes(%x: tensor<2xf32>, %y: tensor<1xf32>) {
  // expected-error @+1 {{needs 'x' and 'y' to have the same shape}}
  %0 = pd_op.swiglu %x, %y
      : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @add_n_ranks(%x: tensor<2xf32>, %y: tensor<1x2xf32>) {
  // expected-error @+1 {{needs its inputs to have the same rank}}
  %0 = pd_op.add_n %x, %y
      : (tensor<2xf32>, tensor<1x2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @add_n_nothing() {
  // expected-error @+1 {{needs at least one tensor}}
  %0 = pd_op.add_n
      : () -> tensor<2xf32>
  return
}

// -----

func.func @label_shape(%x: tensor<2xf32>, %y: tensor<1xf32>) {
  // expected-error @+1 {{needs its input and 'label' to have the same shape}}
  %0 = pd_op.bce_loss %x, %y
      : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @pos_weight_shape(%x: tensor<2xf32>, %w: tensor<1xf32>) {
  // expected-error @+1 {{needs 'x' and 'pos_weight' to have the same shape}}
  %0 = pd_op.sigmoid_cross_entropy_with_logits %x, %x, %w
      : (tensor<2xf32>, tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @kldiv_reduction(%x: tensor<2xf32>) {
  // expected-error @+1 {{none or sum or mean or batchmean}}
  %0 = pd_op.kldiv_loss %x, %x {reduction = "max"}
      : (tensor<2xf32>, tensor<2xf32>) -> tensor<f32>
  return
}

// -----

func.func @p_norm_axis(%x: tensor<2xf32>) {
  // expected-error @+1 {{has axis 1, which is out of range for rank 1}}
  %0 = pd_op.p_norm %x {axis = 1}
      : (tensor<2xf32>) -> tensor<f32>
  return
}

// -----

func.func @layer_norm_axis(%x: tensor<2xf32>) {
  // expected-error @+1 {{has 'begin_norm_axis' 1, which is out of range for rank 1}}
  %0:3 = pd_op.layer_norm %x
      : (tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>)
  return
}

// -----

func.func @layer_norm_scale(%x: tensor<2x3x4xf32>, %s: tensor<4xf32>) {
  // expected-error @+1 {{needs an item of 'scale' for each normalized element}}
  %0:3 = pd_op.layer_norm %x scale %s
      : (tensor<2x3x4xf32>, tensor<4xf32>) -> (tensor<2x3x4xf32>, tensor<2xf32>, tensor<2xf32>)
  return
}

// -----

func.func @group_norm_no_groups(%x: tensor<2x4xf32>) {
  // expected-error @+1 {{needs 'groups' to be positive}}
  %0:3 = pd_op.group_norm %x {groups = 0}
      : (tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x0xf32>, tensor<2x0xf32>)
  return
}

// -----

func.func @group_norm_uneven(%x: tensor<2x4xf32>) {
  // expected-error @+1 {{needs 'groups' to divide the channels}}
  %0:3 = pd_op.group_norm %x {groups = 3}
      : (tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
  return
}

// -----

func.func @instance_norm_rank(%x: tensor<2xf32>) {
  // expected-error @+1 {{needs 'x' to have rank 2 or more, not 1}}
  %0:3 = pd_op.instance_norm %x
      : (tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>)
  return
}

// -----

func.func @soft_classes(%a: tensor<2x3xf32>, %b: tensor<2x1xi64>) {
  // expected-error @+1 {{needs floats as soft labels, and integers as others}}
  %0:2 = pd_op.cross_entropy_with_softmax %a, %b {soft_label = true}
      : (tensor<2x3xf32>, tensor<2x1xi64>) -> (tensor<2x3xf32>, tensor<2x1xf32>)
  return
}

// -----

func.func @label_shape(%a: tensor<2x3xf32>, %b: tensor<2x3xi64>) {
  // expected-error @+1 {{needs 'label' to match its input}}
  %0:2 = pd_op.cross_entropy_with_softmax %a, %b
      : (tensor<2x3xf32>, tensor<2x3xi64>) -> (tensor<2x3xf32>, tensor<2x1xf32>)
  return
}
