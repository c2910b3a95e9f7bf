// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @gather_axes(%a: tensor<4xf32>, %b: tensor<2xi64>) {
  %c = pd_op.constant dense<0> : tensor<2xi64>
  // expected-error @+1 {{needs one item in 'axis'}}
  %0 = pd_op.gather %a, %b, %c
      : (tensor<4xf32>, tensor<2xi64>, tensor<2xi64>) -> tensor<2xf32>
  return
}

// -----

func.func @gather_matrix(%a: tensor<4xf32>, %b: tensor<2x2xi64>) {
  %c = pd_op.constant dense<0> : tensor<1xi64>
  // expected-error @+1 {{needs 'index' to be a vector or a column}}
  %0 = pd_op.gather %a, %b, %c
      : (tensor<4xf32>, tensor<2x2xi64>, tensor<1xi64>) -> tensor<2xf32>
  return
}

// -----

func.func @select_scalar(%a: tensor<4xf32>, %b: tensor<i64>) {
  // expected-error @+1 {{needs 'index' to be a vector or a column}}
  %0 = pd_op.index_select %a, %b
      : (tensor<4xf32>, tensor<i64>) -> tensor<f32>
  return
}

// -----

func.func @select_rank_3(%a: tensor<4xf32>, %b: tensor<2x1x1xi64>) {
  // expected-error @+1 {{needs 'index' to be a vector or a column}}
  %0 = pd_op.index_select %a, %b
      : (tensor<4xf32>, tensor<2x1x1xi64>) -> tensor<2xf32>
  return
}

// -----

func.func @take_too_much(%a: tensor<2x4xf32>, %b: tensor<3x1xi64>) {
  // expected-error @+1 {{has 'indices' larger than 'arr' in dimension 0}}
  %0 = pd_op.take_along_axis %a, %b {axis = 1}
      : (tensor<2x4xf32>, tensor<3x1xi64>) -> tensor<3x1xf32>
  return
}

// -----

func.func @sample_rows(%a: tensor<2x4xf32>, %b: tensor<1x1xi64>) {
  // expected-error @+1 {{needs a row of 'index' for each row of 'x'}}
  %0 = pd_op.index_sample %a, %b
      : (tensor<2x4xf32>, tensor<1x1xi64>) -> tensor<1x1xf32>
  return
}

// -----

func.func @table_rank(%a: tensor<2xi64>, %b: tensor<4xf32>) {
  // expected-error @+1 {{needs 'weight' to have rank 2, not 1}}
  %0 = pd_op.embedding %a, %b
      : (tensor<2xi64>, tensor<4xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @classes_list(%a: tensor<2xi64>, %b: tensor<2xi32>) {
  // expected-error @+1 {{needs one item in 'num_classes'}}
  %0 = pd_op.one_hot %a, %b
      : (tensor<2xi64>, tensor<2xi32>) -> tensor<2x?xf32>
  return
}

// -----

func.func @negative_classes(%a: tensor<2xi64>) {
  %b = pd_op.constant dense<-1> : tensor<1xi32>
  // expected-error @+1 {{has a negative 'num_classes'}}
  %0 = pd_op.one_hot %a, %b
      : (tensor<2xi64>, tensor<1xi32>) -> tensor<2x?xf32>
  return
}

// -----

func.func @dynamic_tuples(%x: tensor<4xf32>, %a: tensor<2x?xi64>) {
  // expected-error @+1 {{needs 'index' to have a static last extent}}
  %0 = pd_op.gather_nd %x, %a
      : (tensor<4xf32>, tensor<2x?xi64>) -> tensor<2xf32>
  return
}

// -----

func.func @long_tuples(%x: tensor<4xf32>, %a: tensor<3x2xi64>) {
  // expected-error @+1 {{indexes more axes than 'x' has}}
  %0 = pd_op.gather_nd %x, %a
      : (tensor<4xf32>, tensor<3x2xi64>) -> tensor<3xf32>
  return
}
