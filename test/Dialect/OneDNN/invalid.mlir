// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @mixed(%a: tensor<2x4xf32>, %b: memref<4x6xf32>, %y: memref<2x6xf32>) {
  // expected-error @+1 {{cannot mix tensors and memrefs}}
  onednn.matmul ins(%a, %b : tensor<2x4xf32>, memref<4x6xf32>) outs(%y : memref<2x6xf32>)
  return
}

// -----

func.func @aliased(%a: memref<2x4xf32>, %b: memref<4x4xf32>, %y: memref<2x4xf32>) {
  // expected-error @+1 {{cannot write to one of its inputs}}
  onednn.matmul ins(%a, %b : memref<2x4xf32>, memref<4x4xf32>) outs(%a : memref<2x4xf32>)
  return
}

// -----

func.func @strided(%a: memref<2x4xf32, strided<[8, 1]>>, %b: memref<4x6xf32>, %y: memref<2x6xf32>) {
  // expected-error @+1 {{must be ranked tensor or dense memref of f32}}
  onednn.matmul ins(%a, %b : memref<2x4xf32, strided<[8, 1]>>, memref<4x6xf32>) outs(%y : memref<2x6xf32>)
  return
}

// -----

func.func @bias(%a: memref<2x4xf32>, %b: memref<4x6xf32>, %y: memref<2x6xf32>, %c: memref<5xf32>) {
  // expected-error @+1 {{expects the bias's length to be 6, not 5}}
  onednn.matmul ins(%a, %b : memref<2x4xf32>, memref<4x6xf32>)
      bias(%c : memref<5xf32>) outs(%y : memref<2x6xf32>)
  return
}

// -----

func.func @missing_operand(%a: memref<2x4xf32>, %b: memref<4x6xf32>, %y: memref<2x6xf32>) {
  // expected-error @+1 {{expects 1 post-op operands, not 0}}
  onednn.matmul ins(%a, %b : memref<2x4xf32>, memref<4x6xf32>)
      post_ops [#onednn.binary<add>] outs(%y : memref<2x6xf32>)
  return
}

// -----

func.func @per_row(%a: memref<2x4xf32>, %b: memref<4x6xf32>, %y: memref<2x6xf32>, %c: memref<2x1xf32>) {
  // expected-error @+1 {{expects a scalar, per-channel or full-size post-op operand}}
  onednn.matmul ins(%a, %b : memref<2x4xf32>, memref<4x6xf32>)
      post_ops [#onednn.binary<add>] with(%c : memref<2x1xf32>) outs(%y : memref<2x6xf32>)
  return
}

// -----

#tanh = #onednn.eltwise<tanh>
func.func @long_chain(%a: memref<2x4xf32>, %b: memref<4x6xf32>, %y: memref<2x6xf32>) {
  // expected-error @+1 {{has more than 32 post-ops}}
  onednn.matmul ins(%a, %b : memref<2x4xf32>, memref<4x6xf32>)
      post_ops [#tanh, #tanh, #tanh, #tanh, #tanh, #tanh, #tanh, #tanh, #tanh, #tanh, #tanh,
                #tanh, #tanh, #tanh, #tanh, #tanh, #tanh, #tanh, #tanh, #tanh, #tanh, #tanh,
                #tanh, #tanh, #tanh, #tanh, #tanh, #tanh, #tanh, #tanh, #tanh, #tanh, #tanh] outs(%y : memref<2x6xf32>)
  return
}

// -----

func.func @vector(%a: memref<4xf32>, %b: memref<4x6xf32>, %y: memref<6xf32>) {
  // expected-error @+1 {{expects a left operand and a destination of one rank, at least 2}}
  onednn.matmul ins(%a, %b : memref<4xf32>, memref<4x6xf32>) outs(%y : memref<6xf32>)
  return
}

// -----

func.func @right_rank(%a: memref<2x4xf32>, %b: memref<1x4x6xf32>, %y: memref<2x6xf32>) {
  // expected-error @+1 {{expects a right operand of rank 2 or of the left one's rank}}
  onednn.matmul ins(%a, %b : memref<2x4xf32>, memref<1x4x6xf32>) outs(%y : memref<2x6xf32>)
  return
}

// -----

func.func @batch(%a: memref<2x2x4xf32>, %b: memref<3x4x6xf32>, %y: memref<3x2x6xf32>) {
  // expected-error @+1 {{has batch extents that disagree in dimension 0}}
  onednn.matmul ins(%a, %b : memref<2x2x4xf32>, memref<3x4x6xf32>) outs(%y : memref<3x2x6xf32>)
  return
}

// -----

func.func @inner(%a: memref<2x4xf32>, %b: memref<5x6xf32>, %y: memref<2x6xf32>) {
  // expected-error @+1 {{expects the right operand's rows to be 4, not 5}}
  onednn.matmul ins(%a, %b : memref<2x4xf32>, memref<5x6xf32>) outs(%y : memref<2x6xf32>)
  return
}

// -----

func.func @rows(%a: memref<2x4xf32>, %b: memref<4x6xf32>, %y: memref<3x6xf32>) {
  // expected-error @+1 {{expects the destination's rows to be 2, not 3}}
  onednn.matmul ins(%a, %b : memref<2x4xf32>, memref<4x6xf32>) outs(%y : memref<3x6xf32>)
  return
}

// -----

func.func @columns(%a: memref<2x4xf32>, %b: memref<4x6xf32>, %y: memref<2x7xf32>) {
  // expected-error @+1 {{expects the destination's columns to be 6, not 7}}
  onednn.matmul ins(%a, %b : memref<2x4xf32>, memref<4x6xf32>) outs(%y : memref<2x7xf32>)
  return
}

// -----

func.func @groups(%x: memref<1x4x4x8xf32>, %w: memref<6x4x1x1xf32>, %y: memref<1x4x4x6xf32>, %p: index) {
  // expected-error @+1 {{cannot split 6 channels into 4 groups}}
  onednn.convolution ins(%x, %w : memref<1x4x4x8xf32>, memref<6x4x1x1xf32>)
      padding [%p, %p, %p, %p] strides [1, 1] dilations [1, 1] groups 4 outs(%y : memref<1x4x4x6xf32>)
  return
}

// -----

func.func @padding(%x: memref<1x4x4x8xf32>, %w: memref<6x4x1x1xf32>, %y: memref<1x4x4x6xf32>, %p: index) {
  // expected-error @+1 {{expects 4 padding operands, not 2}}
  onednn.convolution ins(%x, %w : memref<1x4x4x8xf32>, memref<6x4x1x1xf32>)
      padding [%p, %p] strides [1, 1] dilations [1, 1] groups 2 outs(%y : memref<1x4x4x6xf32>)
  return
}

// -----

func.func @zero_stride(%x: memref<1x4x4x8xf32>, %w: memref<6x4x1x1xf32>, %y: memref<1x4x4x6xf32>, %p: index) {
  // expected-error @+1 {{attribute 'strides' failed to satisfy constraint}}
  onednn.convolution ins(%x, %w : memref<1x4x4x8xf32>, memref<6x4x1x1xf32>)
      padding [%p, %p, %p, %p] strides [0, 1] dilations [1, 1] groups 2 outs(%y : memref<1x4x4x6xf32>)
  return
}

// -----

func.func @convolution_batch(%x: memref<1x4x4x8xf32>, %w: memref<6x4x1x1xf32>, %y: memref<2x4x4x6xf32>, %p: index) {
  // expected-error @+1 {{expects the destination's batch to be 1, not 2}}
  onednn.convolution ins(%x, %w : memref<1x4x4x8xf32>, memref<6x4x1x1xf32>)
      padding [%p, %p, %p, %p] strides [1, 1] dilations [1, 1] groups 2 outs(%y : memref<2x4x4x6xf32>)
  return
}

// -----

func.func @source_channels(%x: memref<1x4x4x8xf32>, %w: memref<6x4x1x1xf32>, %y: memref<1x4x4x6xf32>, %p: index) {
  // expected-error @+1 {{expects the source's channels to be 4, not 8}}
  onednn.convolution ins(%x, %w : memref<1x4x4x8xf32>, memref<6x4x1x1xf32>)
      padding [%p, %p, %p, %p] strides [1, 1] dilations [1, 1] groups 1 outs(%y : memref<1x4x4x6xf32>)
  return
}

// -----

func.func @destination_channels(%x: memref<1x4x4x8xf32>, %w: memref<6x4x1x1xf32>, %y: memref<1x4x4x8xf32>, %p: index) {
  // expected-error @+1 {{expects the destination's channels to be 6, not 8}}
  onednn.convolution ins(%x, %w : memref<1x4x4x8xf32>, memref<6x4x1x1xf32>)
      padding [%p, %p, %p, %p] strides [1, 1] dilations [1, 1] groups 2 outs(%y : memref<1x4x4x8xf32>)
  return
}

// -----

func.func @transposed_channels(%x: memref<1x4x4x8xf32>, %w: memref<6x4x1x1xf32>, %y: memref<1x4x4x6xf32>, %p: index) {
  // expected-error @+1 {{expects the source's channels to be 6, not 8}}
  onednn.deconvolution ins(%x, %w : memref<1x4x4x8xf32>, memref<6x4x1x1xf32>)
      padding [%p, %p, %p, %p] strides [1, 1] dilations [1, 1] groups 2 outs(%y : memref<1x4x4x6xf32>)
  return
}

// -----

func.func @window(%x: memref<1x4x4x8xf32>, %y: memref<1x2x2x8xf32>, %p: index) {
  // expected-error @+1 {{expects 2 window operands, not 1}}
  onednn.pooling avg_exclude_padding ins(%x : memref<1x4x4x8xf32>)
      window [%p] strides [%p, %p] padding [%p, %p, %p, %p] outs(%y : memref<1x2x2x8xf32>)
  return
}

// -----

func.func @strides(%x: memref<1x4x4x8xf32>, %y: memref<1x2x2x8xf32>, %p: index) {
  // expected-error @+1 {{expects 2 stride operands, not 1}}
  onednn.pooling avg_exclude_padding ins(%x : memref<1x4x4x8xf32>)
      window [%p, %p] strides [%p] padding [%p, %p, %p, %p] outs(%y : memref<1x2x2x8xf32>)
  return
}

// -----

func.func @pooled_channels(%x: memref<1x4x4x8xf32>, %y: memref<1x2x2x4xf32>, %p: index) {
  // expected-error @+1 {{expects the destination's channels to be 8, not 4}}
  onednn.pooling avg_exclude_padding ins(%x : memref<1x4x4x8xf32>)
      window [%p, %p] strides [%p, %p] padding [%p, %p, %p, %p] outs(%y : memref<1x2x2x4xf32>)
  return
}

// -----

// expected-error @+1 {{expected ','}}
#linear = #onednn.eltwise<linear, 0.0>

// -----

func.func @binary_rank(%x: tensor<16xf32>, %n: index) {
  // expected-error @+1 {{expects a shape of rank at most 3}}
  %0 = onednn.binary add ins(%x, %x : tensor<16xf32>, tensor<16xf32>)
      as [%n, %n, %n, %n], [%n, %n, %n, %n] outs(%x : tensor<16xf32>)
  return
}

// -----

func.func @binary_ranks_differ(%x: tensor<16xf32>, %n: index) {
  // expected-error @+1 {{expects 2 right shape operands, not 1}}
  %0 = onednn.binary add ins(%x, %x : tensor<16xf32>, tensor<16xf32>)
      as [%n, %n], [%n] outs(%x : tensor<16xf32>)
  return
}

// -----

func.func @binary_repeats_left(%x: tensor<1xf32>, %y: tensor<16xf32>, %n: index) {
  // expected-error @+1 {{expects the left operand's size to be 16, not 1}}
  %0 = onednn.binary add ins(%x, %y : tensor<1xf32>, tensor<16xf32>)
      as [%n], [%n] outs(%y : tensor<16xf32>)
  return
}
