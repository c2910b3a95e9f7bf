// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @fill_values(%a: tensor<4xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{needs one element in 'value'}}
  %0 = pd_op.full_like %a, %b
      : (tensor<4xf32>, tensor<2xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @batch_shape(%a: tensor<4xf32>) {
  // expected-error @+1 {{has an empty 'shape'}}
  %0 = pd_op.full_batch_size_like %a {shape = [], value = 0.0, dtype = f32}
      : (tensor<4xf32>) -> tensor<f32>
  return
}

// -----

func.func @batch_negative_input(%a: tensor<4xf32>) {
  // expected-error @+1 {{needs 'input_dim_idx' to be an axis of 'input'}}
  %0 = pd_op.full_batch_size_like %a {shape = [1], value = 0.0, dtype = f32, input_dim_idx = -1}
      : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @batch_input(%a: tensor<4xf32>) {
  // expected-error @+1 {{needs 'input_dim_idx' to be an axis of 'input'}}
  %0 = pd_op.full_batch_size_like %a {shape = [1], value = 0.0, dtype = f32, input_dim_idx = 1}
      : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @batch_negative_output(%a: tensor<4xf32>) {
  // expected-error @+1 {{needs 'output_dim_idx' to be an entry of 'shape'}}
  %0 = pd_op.full_batch_size_like %a {shape = [1], value = 0.0, dtype = f32, output_dim_idx = -1}
      : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @batch_output(%a: tensor<4xf32>) {
  // expected-error @+1 {{needs 'output_dim_idx' to be an entry of 'shape'}}
  %0 = pd_op.full_batch_size_like %a {shape = [1], value = 0.0, dtype = f32, output_dim_idx = 1}
      : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @assigned_count() {
  // expected-error @+1 {{needs one of 'values' for each element}}
  %0 = pd_op.assign_value {shape = [2], values = [1.0], dtype = f32}
      : () -> tensor<2xf32>
  return
}

// -----

func.func @range_bounds(%a: tensor<2xi64>, %b: tensor<i64>, %c: tensor<i64>) {
  // expected-error @+1 {{needs one element in 'start', 'end' and 'step'}}
  %0 = pd_op.arange %a, %b, %c {dtype = i64}
      : (tensor<2xi64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  return
}

// -----

func.func @range_step(%a: tensor<i64>, %b: tensor<i64>) {
  %c = pd_op.constant dense<0> : tensor<i64>
  // expected-error @+1 {{has a 'step' of 0}}
  %0 = pd_op.arange %a, %b, %c {dtype = i64}
      : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  return
}

// -----

func.func @eye_float(%a: tensor<f32>, %b: tensor<i64>) {
  // expected-error @+1 {{needs each extent to be one integer or constant}}
  %0 = pd_op.eye %a, %b {dtype = f32}
      : (tensor<f32>, tensor<i64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @eye_negative(%a: tensor<i64>) {
  %b = pd_op.constant dense<-2> : tensor<i64>
  // expected-error @+1 {{has a negative extent}}
  %0 = pd_op.eye %a, %b {dtype = f32}
      : (tensor<i64>, tensor<i64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @diag_rank(%a: tensor<2x2x2xf32>) {
  // expected-error @+1 {{needs a scalar, a vector or a matrix}}
  %0 = pd_op.diag %a
      : (tensor<2x2x2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @diag_offset(%a: tensor<2x2xf32>) {
  // expected-error @+1 {{needs 'offset' to fit in 32 bits}}
  %0 = pd_op.diag %a {offset = 4294967296}
      : (tensor<2x2xf32>) -> tensor<0xf32>
  return
}

// -----

func.func @grid_matrix(%a: tensor<2x2xf32>) {
  // expected-error @+1 {{needs scalars or vectors}}
  %0 = pd_op.meshgrid [%a]
      : (tensor<2x2xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @two_widths(%x: tensor<4xf32>) {
  %a = pd_op.constant dense<[1, 2]> : tensor<2xi64>
  // expected-error @+1 {{needs one item in 'max_len'}}
  %0 = pd_op.sequence_mask %x, %a {out_dtype = f32}
      : (tensor<4xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @f(%x: tensor<f32>, %n: tensor<2xi32>) {
  // expected-error @+1 {{needs one element in 'number'}}
  %0 = pd_op.linspace %x, %x, %n {dtype = f32} : (tensor<f32>, tensor<f32>, tensor<2xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%x: tensor<2xf32>, %n: tensor<1xi64>) {
  // expected-error @+1 {{needs one element in each operand}}
  %0 = pd_op.linspace %x, %x, %n {dtype = f32} : (tensor<2xf32>, tensor<2xf32>, tensor<1xi64>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%x: tensor<f32>) {
  %n = pd_op.constant dense<-1> : tensor<1xi64>
  // expected-error @+1 {{has a negative 'number'}}
  %0 = pd_op.linspace %x, %x, %n {dtype = f32} : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<?xf32>
  return
}
