// RUN: pd-opt %s --split-input-file --pd-infer-symbolic-shapes --verify-diagnostics

// Each op here verifies by itself.

// expected-error @+1 {{input 'x' breaks a fact stated about dimension 0: 6 must be at least 8}}
func.func @below_min(%x: tensor<6xf32> {pd_op.name = "x", pd_op.dims = [#pd_op.dim<min = 8>]}) {
  return
}

// -----

// expected-error @+1 {{input 'arg0' breaks a fact stated about dimension 0: 4 must be at least 6}}
func.func @above_max(%x: tensor<6xf32> {pd_op.dims = [#pd_op.dim<max = 4>]}) {
  return
}

// -----

// expected-error @+1 {{6 must be a multiple of 4}}
func.func @no_multiple(%x: tensor<6xf32> {pd_op.dims = [#pd_op.dim<multiple_of = 4>]}) {
  return
}

// -----

// expected-error @+1 {{input 'arg1' breaks a fact stated about dimension 0: 3 must equal 2}}
func.func @one_name_for_two_extents(%x: tensor<2xf32> {pd_op.dims = [#pd_op.dim<name = "N">]},
                                    %y: tensor<3xf32> {pd_op.dims = [#pd_op.dim<name = "N">]}) {
  return
}

// -----

func.func @against_a_stated_fact(
    %x: tensor<?xf32> {pd_op.dims = [#pd_op.dim<name = "W", multiple_of = 32>]},
    %y: tensor<48xf32>) {
  // expected-error @+1 {{cannot broadcast dimension 0 of [W] and [48]}}
  %0 = pd_op.add %x, %y : (tensor<?xf32>, tensor<48xf32>) -> tensor<48xf32>
  return
}

// -----

func.func @against_an_earlier_op(%x: tensor<?xf32>, %a: tensor<3xf32>, %b: tensor<4xf32>) {
  %0 = pd_op.matmul %x, %a : (tensor<?xf32>, tensor<3xf32>) -> tensor<f32>
  // expected-error @+1 {{'pd_op.matmul' op has different inner dimensions: 3 must equal 4}}
  %1 = pd_op.matmul %x, %b : (tensor<?xf32>, tensor<4xf32>) -> tensor<f32>
  return
}

// -----

func.func @odd_against_even(%x: tensor<?x2xf32> {pd_op.name = "x"}, %y: tensor<7xf32>) {
  %0 = pd_op.flatten %x : (tensor<?x2xf32>) -> tensor<?xf32>
  // expected-error @+1 {{has different inner dimensions: x[0] * 2 must equal 7}}
  %1 = pd_op.matmul %0, %y : (tensor<?xf32>, tensor<7xf32>) -> tensor<f32>
  return
}

// -----

func.func @declared_extent(%x: tensor<2xf32>) {
  %0 = pd_op.relu %x : (tensor<2xf32>) -> tensor<?xf32>
  // expected-error @+1 {{'pd_op.relu' op declares another extent for dimension 0: 2 must equal 3}}
  %1 = pd_op.relu %0 : (tensor<?xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @cast_to_another_extent(%x: tensor<2xf32>) {
  %0 = tensor.cast %x : tensor<2xf32> to tensor<?xf32>
  // expected-error @+1 {{'tensor.cast' op declares another extent for dimension 0}}
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<3xf32>
  return
}

// -----

func.func @computed_shape(%x: tensor<2x3xf32>, %y: tensor<5xf32>) {
  %shape = pd_op.shape64 %x : (tensor<2x3xf32>) -> tensor<2xi64>
  // expected-error @+1 {{cannot reshape [5] to [2, 3]}}
  %0 = pd_op.reshape %y, %shape : (tensor<5xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @inside_a_fused_op(%x: tensor<2xf32>, %y: tensor<3xf32>) {
  %0 = pd_op.relu %x : (tensor<2xf32>) -> tensor<?xf32>
  %1 = pd_op.fused -> tensor<f32> {
    // expected-error @+1 {{has different inner dimensions: 2 must equal 3}}
    %2 = pd_op.matmul %0, %y : (tensor<?xf32>, tensor<3xf32>) -> tensor<f32>
    pd_op.yield %2 : tensor<f32>
  }
  return
}

// -----

func.func @in_a_region(%x: tensor<?xf32>, %condition: i1) {
  scf.if %condition {
    // expected-error @+1 {{'pd_op.relu' op is not supported under control flow}}
    %0 = pd_op.relu %x : (tensor<?xf32>) -> tensor<?xf32>
  }
  return
}

// -----

func.func @in_a_later_block(%x: tensor<?xf32>) {
  cf.br ^next
^next:
  // expected-error @+1 {{'pd_op.relu' op is not supported under control flow}}
  %0 = pd_op.relu %x : (tensor<?xf32>) -> tensor<?xf32>
  return
}
