// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @open_window(%a: tensor<1x4x8x8xf32>, %b: tensor<1x18x6x6xf32>, %c: tensor<5x4x?x3xf32>) {
  // expected-error @+1 {{needs a static window and counts of groups}}
  %0 = pd_op.deformable_conv %a, %b, %c
      : (tensor<1x4x8x8xf32>, tensor<1x18x6x6xf32>, tensor<5x4x?x3xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @groups(%a: tensor<1x4x8x8xf32>, %b: tensor<1x54x6x6xf32>, %c: tensor<5x4x3x3xf32>) {
  // expected-error @+1 {{needs its groups to divide the channels}}
  %0 = pd_op.deformable_conv %a, %b, %c {deformable_groups = 3}
      : (tensor<1x4x8x8xf32>, tensor<1x54x6x6xf32>, tensor<5x4x3x3xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @offsets(%a: tensor<1x4x8x8xf32>, %b: tensor<1x9x6x6xf32>, %c: tensor<5x4x3x3xf32>) {
  // expected-error @+1 {{needs 'offset' to match the taps}}
  %0 = pd_op.deformable_conv %a, %b, %c
      : (tensor<1x4x8x8xf32>, tensor<1x9x6x6xf32>, tensor<5x4x3x3xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @mask(%a: tensor<1x4x8x8xf32>, %b: tensor<1x18x6x6xf32>, %c: tensor<5x4x3x3xf32>, %d: tensor<1x9x6x5xf32>) {
  // expected-error @+1 {{needs 'mask' to match the taps}}
  %0 = pd_op.deformable_conv %a, %b, %c, %d
      : (tensor<1x4x8x8xf32>, tensor<1x18x6x6xf32>, tensor<5x4x3x3xf32>, tensor<1x9x6x5xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @filter(%a: tensor<1x4x8x8xf32>, %b: tensor<1x18x6x6xf32>, %c: tensor<5x3x3x3xf32>) {
  // expected-error @+1 {{needs 'filter' to match the channels}}
  %0 = pd_op.deformable_conv %a, %b, %c
      : (tensor<1x4x8x8xf32>, tensor<1x18x6x6xf32>, tensor<5x3x3x3xf32>) -> tensor<?x?x?x?xf32>
  return
}
