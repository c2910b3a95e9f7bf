// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @one_bit(%a: tensor<4xf32>) {
  // expected-error @+1 {{needs integers of 2 to 32 bits}}
  %0:2 = pd_op.fake_quantize_abs_max %a {bit_length = 1}
      : (tensor<4xf32>) -> (tensor<4xf32>, tensor<1xf32>)
  return
}

// -----

func.func @float8(%a: tensor<4xf32>, %b: tensor<f32>, %c: tensor<f32>) {
  // expected-error @+1 {{needs integers of 2 to 32 bits}}
  %0:4 = pd_op.quantize_linear %a, %b, %c {quant_axis = -1, qmax = 448}
      : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> (tensor<?xf32>, tensor<0xf32>, tensor<0xf32>, tensor<0xf32>)
  return
}

// -----

func.func @rounding(%a: tensor<4xf32>) {
  // expected-error @+1 {{needs a 'round_type' of 0 or 1}}
  %0:2 = pd_op.fake_quantize_abs_max %a {round_type = 2}
      : (tensor<4xf32>) -> (tensor<4xf32>, tensor<1xf32>)
  return
}

// -----

func.func @training(%a: tensor<4xf32>, %b: tensor<4xf32>, %c: tensor<f32>) {
  // expected-error @+1 {{is in training mode}}
  %0:4 = pd_op.quantize_linear %a, %b, %c {is_test = false}
      : (tensor<4xf32>, tensor<4xf32>, tensor<f32>) -> (tensor<?xf32>, tensor<0xf32>, tensor<0xf32>, tensor<0xf32>)
  return
}

// -----

func.func @scales(%a: tensor<4xi8>, %b: tensor<3xf32>, %c: tensor<f32>) {
  // expected-error @+1 {{needs one scale, or one for each index of 'quant_axis'}}
  %0:4 = pd_op.dequantize_linear %a, %b, %c
      : (tensor<4xi8>, tensor<3xf32>, tensor<f32>) -> (tensor<?xf32>, tensor<0xf32>, tensor<0xf32>, tensor<0xf32>)
  return
}

// -----

func.func @trained_scale(%a: tensor<4xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{needs one element in 'in_scale'}}
  %0:4 = pd_op.fake_quantize_moving_average_abs_max %a, %b
      : (tensor<4xf32>, tensor<2xf32>) -> (tensor<4xf32>, tensor<2xf32>, tensor<0xf32>, tensor<0xf32>)
  return
}
