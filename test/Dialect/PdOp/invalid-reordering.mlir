// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @flipped_twice(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{lists axis 1 twice}}
  %0 = pd_op.flip %x {axis = [1, -1]}
      : (tensor<2x3xf32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @missing_shift(%x: tensor<2x3xf32>) {
  %a = pd_op.constant dense<[1]> : tensor<1xi64>
  // expected-error @+1 {{needs a shift for each axis, or one without axes}}
  %0 = pd_op.roll %x, %a {axis = [0, 1]}
      : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @rolled_axis(%x: tensor<2x3xf32>) {
  %a = pd_op.constant dense<[1]> : tensor<1xi64>
  // expected-error @+1 {{has axis 2, which is out of range for rank 2}}
  %0 = pd_op.roll %x, %a {axis = [2]}
      : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<?x?xf32>
  return
}
