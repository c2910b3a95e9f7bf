// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @no_factor(%x: tensor<1x6x4x4xf32>) {
  // expected-error @+1 {{needs 'upscale_factor' from 1 up to 2^31}}
  %0 = pd_op.pixel_shuffle %x {upscale_factor = 0}
      : (tensor<1x6x4x4xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @spare_channels(%x: tensor<1x6x4x4xf32>) {
  // expected-error @+1 {{needs the square of its factor to divide the channels}}
  %0 = pd_op.pixel_shuffle %x {upscale_factor = 2}
      : (tensor<1x6x4x4xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @spare_pixels(%x: tensor<1x6x4x4xf32>) {
  // expected-error @+1 {{needs its factor to divide the height and width}}
  %0 = pd_op.pixel_unshuffle %x {downscale_factor = 3}
      : (tensor<1x6x4x4xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @unequal_groups(%x: tensor<1x6x4x4xf32>) {
  // expected-error @+1 {{needs 'groups' to divide the channels}}
  %0 = pd_op.channel_shuffle %x {groups = 4}
      : (tensor<1x6x4x4xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @two_paddings(%x: tensor<1x6x4x4xf32>) {
  // expected-error @+1 {{needs two 'kernel_sizes' and four 'paddings'}}
  %0 = pd_op.unfold %x {kernel_sizes = [2, 2], strides = [2, 2],
                        paddings = [0, 0], dilations = [1, 1]}
      : (tensor<1x6x4x4xf32>) -> tensor<?x?x?xf32>
  return
}

// -----

func.func @negative_window(%x: tensor<1x6x4x4xf32>) {
  // expected-error @+1 {{needs 'kernel_sizes' from 1 up to 2^31}}
  %0 = pd_op.unfold %x {kernel_sizes = [2, -2], strides = [2, 2],
                        paddings = [0, 0, 0, 0], dilations = [1, 1]}
      : (tensor<1x6x4x4xf32>) -> tensor<?x?x?xf32>
  return
}

// -----

func.func @large_window(%x: tensor<1x6x4x4xf32>) {
  // expected-error @+1 {{has a window larger than its padded input}}
  %0 = pd_op.unfold %x {kernel_sizes = [2, 5], strides = [2, 2],
                        paddings = [0, 0, 0, 0], dilations = [1, 1]}
      : (tensor<1x6x4x4xf32>) -> tensor<?x?x?xf32>
  return
}

// -----

func.func @only_padding(%x: tensor<1x1x0x4xf32>) {
  // expected-error @+1 {{has an input of no height}}
  %0 = pd_op.unfold %x {kernel_sizes = [1, 1], strides = [2, 2],
                        paddings = [1, 1, 1, 1], dilations = [1, 1]}
      : (tensor<1x1x0x4xf32>) -> tensor<?x?x?xf32>
  return
}

// -----

func.func @fold_sizes(%a: tensor<1x4x9xf32>) {
  // expected-error @+1 {{needs two 'output_sizes' from 0 up to 2^31}}
  %0 = pd_op.fold %a {output_sizes = [4],
      kernel_sizes = [2, 2], strides = [1, 1], paddings = [0, 0, 0, 0], dilations = [1, 1]}
      : (tensor<1x4x9xf32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @fold_patches(%a: tensor<1x4x8xf32>) {
  // expected-error @+1 {{has patches that do not match its window}}
  %0 = pd_op.fold %a {output_sizes = [4, 4],
      kernel_sizes = [2, 2], strides = [1, 1], paddings = [0, 0, 0, 0], dilations = [1, 1]}
      : (tensor<1x4x8xf32>) -> tensor<?x?x?x?xf32>
  return
}
