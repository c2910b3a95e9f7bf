// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @operand_type(%x: tensor<2xi32>) {
  // expected-error @+1 {{operand #0 must be ranked tensor of float values}}
  %0 = pd_op.relu %x : (tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @result_shape(%x: tensor<2xf32>) {
  // expected-error @+1 {{result 0 has the type 'tensor<3xf32>', but its operands give 'tensor<2xf32>'}}
  %0 = pd_op.relu %x : (tensor<2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @result_element_type(%x: tensor<2xf32>) {
  // expected-error @+1 {{result 0 has the type 'tensor<2xi32>', but its operands give 'tensor<2xi64>'}}
  %0 = pd_op.cast %x {dtype = i64} : (tensor<2xf32>) -> tensor<2xi32>
  return
}

// -----

func.func @element_types(%x: tensor<2x3xf32>, %y: tensor<3xf16>) {
  // expected-error @+1 {{mixes the element types f32 and f16}}
  %0 = pd_op.add %x, %y : (tensor<2x3xf32>, tensor<3xf16>) -> tensor<2x3xf32>
  return
}

// -----

func.func @broadcast(%x: tensor<2x3xf32>, %y: tensor<2xf32>) {
  // expected-error @+1 {{cannot broadcast dimension 1 of [2, 3] and [2]}}
  %0 = pd_op.multiply %x, %y : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @softmax_axis(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{has axis 2, which is out of range for rank 2}}
  %0 = pd_op.softmax %x {axis = 2} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @scale(%x: tensor<2x3xf32>, %scale: tensor<2xf32>) {
  // expected-error @+1 {{needs one element in 'scale': 2 must equal 1}}
  %0 = pd_op.scale %x, %scale : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @scalar_product(%x: tensor<2x3xf32>, %y: tensor<f32>) {
  // expected-error @+1 {{cannot multiply a scalar}}
  %0 = pd_op.matmul %x, %y : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @inner_dimensions(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{has different inner dimensions: 3 must equal 2}}
  %0 = pd_op.matmul %x, %x : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @batches(%x: tensor<2x3x3xf32>, %y: tensor<5x3x3xf32>) {
  // expected-error @+1 {{cannot broadcast dimension 0 of [2] and [5]}}
  %0 = pd_op.matmul %x, %y : (tensor<2x3x3xf32>, tensor<5x3x3xf32>) -> tensor<?x3x3xf32>
  return
}

// -----

func.func @computed_axis(%x: tensor<2x3xf32>, %axis: tensor<1xi64>) {
  // expected-error @+1 {{needs 'axis' to be a constant list}}
  %0 = pd_op.sum %x, %axis : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<2xf32>
  return
}

// -----

func.func @reduced_axis(%x: tensor<2x3xf32>) {
  %axis = pd_op.full_int_array {value = [-3], dtype = i64} : tensor<1xi64>
  // expected-error @+1 {{has axis -3, which is out of range for rank 2}}
  %0 = pd_op.mean %x, %axis : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<2xf32>
  return
}

// -----

!c = tensor<3xf32>
func.func @batch_norm_rank(%c: tensor<3xf32>) {
  // expected-error @+1 {{needs 'x' to have rank 2 to 5, not 1}}
  %0:6 = pd_op.batch_norm %c, %c, %c
      : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, !c, !c, !c, !c, tensor<?xui8>)
  return
}

// -----

!c = tensor<3xf32>
func.func @batch_norm_statistics(%x: tensor<2x3xf32>, %c: tensor<3xf32>) {
  // expected-error @+1 {{needs 'variance' to have rank 1, not 2}}
  %0:6 = pd_op.batch_norm %x, %c, %x
      : (tensor<2x3xf32>, tensor<3xf32>, tensor<2x3xf32>) -> (tensor<2x3xf32>, !c, !c, !c, !c, tensor<?xui8>)
  return
}

// -----

!c = tensor<3xf32>
func.func @batch_norm_channels(%x: tensor<2x3xf32>, %c: tensor<3xf32>, %bias: tensor<4xf32>) {
  // expected-error @+1 {{needs an item of 'bias' for each channel: 4 must equal 3}}
  %0:6 = pd_op.batch_norm %x, %c, %c bias %bias
      : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<4xf32>) -> (tensor<2x3xf32>, !c, !c, !c, !c, tensor<?xui8>)
  return
}

// -----

func.func @required_operand_groups(%x: tensor<2x4xf32>, %c: tensor<4xf32>) {
  // expected-error @+1 {{each required operand is one value}}
  %0:6 = "pd_op.batch_norm"(%x, %c, %c) <{operandSegmentSizes = array<i32: 2, 1, 0, 0, 0>}>
      : (tensor<2x4xf32>, tensor<4xf32>, tensor<4xf32>)
      -> (tensor<2x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>,
          tensor<4xf32>, tensor<?xui8>)
  return
}

// -----

func.func @tolerances(%x: tensor<2xf32>, %atol: tensor<1xf64>) {
  // expected-error @+1 {{needs one element in each tolerance: 2 must equal 1}}
  %0 = pd_op.isclose %x, %x, %x, %atol
      : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<1xf64>) -> tensor<2xi1>
  return
}
