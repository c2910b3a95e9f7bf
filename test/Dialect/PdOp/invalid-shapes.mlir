// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @negative_extent() {
  // expected-error @+1 {{would have the shape [2, -3]}}
  %0 = pd_op.full {shape = [2, -3], value = 0.0, dtype = f32} : tensor<2x3xf32>
  return
}

// -----

func.func @huge() {
  // expected-error @+1 {{would have too many elements: [4294967296, 4294967296]}}
  %0 = pd_op.full {shape = [4294967296, 4294967296], value = 0.0, dtype = f32}
      : tensor<2x3xf32>
  return
}

// -----

func.func @list_length() {
  // expected-error @+1 {{result 0 has the type 'tensor<1xi64>', but its operands give 'tensor<2xi64>'}}
  %0 = pd_op.full_int_array {value = [1, 2], dtype = i64} : tensor<1xi64>
  return
}

// -----

func.func @fill_shape(%value: tensor<1xf32>, %shape: tensor<65xi64>) {
  // expected-error @+1 {{needs 'shape' to be a short list of known length}}
  %0 = pd_op.full_with_tensor %value, %shape {dtype = f32}
      : (tensor<1xf32>, tensor<65xi64>) -> tensor<?xf32>
  return
}

// -----

func.func @fill_value(%value: tensor<2xf32>, %shape: tensor<1xi64>) {
  // expected-error @+1 {{needs one element in 'value'}}
  %0 = pd_op.full_with_tensor %value, %shape {dtype = f32}
      : (tensor<2xf32>, tensor<1xi64>) -> tensor<?xf32>
  return
}

// -----

func.func @fill_extent(%value: tensor<1xf32>) {
  %shape = pd_op.full_int_array {value = [-1], dtype = i64} : tensor<1xi64>
  // expected-error @+1 {{has a negative extent}}
  %0 = pd_op.full_with_tensor %value, %shape {dtype = f32}
      : (tensor<1xf32>, tensor<1xi64>) -> tensor<?xf32>
  return
}

// -----

func.func @permutation(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{needs 'perm' to list each of its 2 axes once}}
  %0 = pd_op.transpose %x {perm = [1, -1]} : (tensor<2x3xf32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @joining_nothing() {
  %axis = pd_op.full_int_array {value = [0], dtype = i64} : tensor<1xi64>
  // expected-error @+1 {{needs at least one tensor}}
  %0 = pd_op.concat [], %axis : (tensor<1xi64>) -> tensor<?xf32>
  return
}

// -----

func.func @two_joined_axes(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) {
  %axis = pd_op.full_int_array {value = [0, 1], dtype = i64} : tensor<2xi64>
  // expected-error @+1 {{needs one item in 'axis'}}
  %0 = pd_op.concat [%x, %y], %axis
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @joining_scalars(%x: tensor<f32>, %y: tensor<f32>) {
  %axis = pd_op.full_int_array {value = [0], dtype = i64} : tensor<1xi64>
  // expected-error @+1 {{has axis 0, which is out of range for rank 0}}
  %0 = pd_op.concat [%x, %y], %axis
      : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<?xf32>
  return
}

// -----

func.func @joined_ranks(%x: tensor<2x3xf32>, %y: tensor<?xf32>) {
  %axis = pd_op.full_int_array {value = [0], dtype = i64} : tensor<1xi64>
  // expected-error @+1 {{needs 'x' to have rank 2, not 1}}
  %0 = pd_op.concat [%x, %y], %axis
      : (tensor<2x3xf32>, tensor<?xf32>, tensor<1xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @joined_extents(%x: tensor<2x3xf32>, %y: tensor<2x4xf32>) {
  %axis = pd_op.full_int_array {value = [0], dtype = i64} : tensor<1xi64>
  // expected-error @+1 {{has tensors that differ in dimension 1: 4 must equal 3}}
  %0 = pd_op.concat [%x, %y], %axis
      : (tensor<2x3xf32>, tensor<2x4xf32>, tensor<1xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @bounds_of_unknown_length(%x: tensor<2x3xf32>, %starts: tensor<1xi64>, %ends: tensor<?xi64>) {
  // expected-error @+1 {{needs 'ends' to be a short list of known length}}
  %0 = pd_op.slice %x, %starts, %ends {axes = [0]}
      : (tensor<2x3xf32>, tensor<1xi64>, tensor<?xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @missing_bound(%x: tensor<2x3xf32>, %starts: tensor<2xi64>, %ends: tensor<1xi64>) {
  // expected-error @+1 {{needs a start and an end for each of its 'axes'}}
  %0 = pd_op.slice %x, %starts, %ends {axes = [0, 1]}
      : (tensor<2x3xf32>, tensor<2xi64>, tensor<1xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @sliced_axis(%x: tensor<2x3xf32>, %starts: tensor<1xi64>, %ends: tensor<1xi64>) {
  // expected-error @+1 {{has axis 2, which is out of range for rank 2}}
  %0 = pd_op.slice %x, %starts, %ends {axes = [0], decrease_axis = [2]}
      : (tensor<2x3xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return
}

// -----

func.func @decreased_axis(%x: tensor<2x3xf32>) {
  %starts = pd_op.full_int_array {value = [0], dtype = i64} : tensor<1xi64>
  %ends = pd_op.full_int_array {value = [2], dtype = i64} : tensor<1xi64>
  // expected-error @+1 {{must take one element of dimension 1: 2 must equal 1}}
  %0 = pd_op.slice %x, %starts, %ends {axes = [1], decrease_axis = [1]}
      : (tensor<2x3xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
  return
}

// -----

func.func @expanded_rank(%x: tensor<2x3xf32>, %shape: tensor<1xi64>) {
  // expected-error @+1 {{cannot lower the rank}}
  %0 = pd_op.expand %x, %shape : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<?xf32>
  return
}

// -----

func.func @keeping_a_new_axis(%x: tensor<3xf32>) {
  %shape = pd_op.full_int_array {value = [-1, 3], dtype = i64} : tensor<2xi64>
  // expected-error @+1 {{has a negative extent}}
  %0 = pd_op.expand %x, %shape : (tensor<3xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @expanded_extent(%x: tensor<2x3xf32>) {
  %shape = pd_op.full_int_array {value = [4, -1], dtype = i64} : tensor<2xi64>
  // expected-error @+1 {{cannot expand dimension 0 of [2, 3] to [4, 3]}}
  %0 = pd_op.expand %x, %shape : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @negative_entry(%x: tensor<2x3xf32>) {
  %shape = pd_op.full_int_array {value = [-2], dtype = i64} : tensor<1xi64>
  // expected-error @+1 {{has an entry of 'shape' below -1}}
  %0 = pd_op.reshape %x, %shape : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<?xf32>
  return
}

// -----

func.func @two_inferred_entries(%x: tensor<2x3xf32>) {
  %shape = pd_op.full_int_array {value = [-1, -1], dtype = i64} : tensor<2xi64>
  // expected-error @+1 {{has several entries of -1 in 'shape'}}
  %0 = pd_op.reshape %x, %shape : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @element_count(%x: tensor<2x3xf32>) {
  %shape = pd_op.full_int_array {value = [0, 4], dtype = i64} : tensor<2xi64>
  // expected-error @+1 {{cannot reshape [2, 3] to [0, 4]: 6 must equal 8}}
  %0 = pd_op.reshape %x, %shape : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @remainder(%x: tensor<2x3xf32>) {
  %shape = pd_op.full_int_array {value = [-1, 4], dtype = i64} : tensor<2xi64>
  // expected-error @+1 {{cannot reshape [2, 3] to [-1, 4]: 6 must be a multiple of 4}}
  %0 = pd_op.reshape %x, %shape : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @inferring_from_nothing(%x: tensor<0x3xf32>) {
  %shape = pd_op.full_int_array {value = [0, 2, -1], dtype = i64} : tensor<3xi64>
  // expected-error @+1 {{cannot reshape [0, 3] to [0, 2, -1]: 3 must be}}
  %0 = pd_op.reshape %x, %shape : (tensor<0x3xf32>, tensor<3xi64>) -> tensor<?x?x?xf32>
  return
}

// -----

func.func @flattened_axis(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{has axis 2, which is out of range for rank 2}}
  %0 = pd_op.flatten %x {stop_axis = 2} : (tensor<2x3xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @flattened_backwards(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{has its 'start_axis' after its 'stop_axis'}}
  %0 = pd_op.flatten %x {start_axis = 1, stop_axis = 0}
      : (tensor<2x3xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @squeezed_axis(%x: tensor<2x3xf32>) {
  %axis = pd_op.full_int_array {value = [2], dtype = i64} : tensor<1xi64>
  // expected-error @+1 {{has axis 2, which is out of range for rank 2}}
  %0 = pd_op.squeeze %x, %axis : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<?xf32>
  return
}

// -----

func.func @unsqueezed_axis(%x: tensor<2x3xf32>) {
  %axis = pd_op.full_int_array {value = [3], dtype = i64} : tensor<1xi64>
  // expected-error @+1 {{has axis 3, which is out of range for rank 3}}
  %0 = pd_op.unsqueeze %x, %axis : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<?xf32>
  return
}

// -----

func.func @stretched_rank(%x: tensor<?x?xf32>, %n: index) {
  // expected-error @+1 {{needs 'x' to have rank 1, not 2}}
  %0 = pd_op.stretch %x to [%n] : (tensor<?x?xf32>) -> tensor<?xf32>
  return
}
