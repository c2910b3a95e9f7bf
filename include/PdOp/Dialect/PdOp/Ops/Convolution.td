//===- Convolution.td - Convolutions -----------------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_CONVOLUTION_TD
#define PDOP_DIALECT_PDOP_OPS_CONVOLUTION_TD

include "PdOp/Dialect/PdOp/Window.td"

class PdOp_ConvolutionBase<string mnemonic, dag inputs, int axes, Attr format>
    : PdOp_Op<mnemonic, [Primitive, DeclareOpInterfaceMethods<LinearOpInterface>] #
        !if(!eq(axes, 2), [PdOp_DataFormat<["getPreferredLayout"]>], []<Trait>)> {
  let arguments = !con(inputs, (ins
    PdOp_PerAxis<axes, "1">:$strides, PdOp_PerAxis<axes, "0">:$paddings,
    PdOp_PaddingAlgorithmAttr:$padding_algorithm,
    PdOp_PerAxis<axes, "1">:$dilations, PdOp_Int<"1">:$groups, format:$data_format));
  let results = (outs PdOp_FloatTensor:$out);
  let extraClassDeclaration = [{
    static constexpr int64_t kRank = }] # !add(axes, 2) # [{;
    /// How the filter moves along each spatial axis.
    Window getWindow(ShapeTable &shapes);
  }];
  code sharedMethods = !if(!eq(axes, 2), PdOp_DataFormatMethods # [{
    std::optional<Layout> $cppClass::getPreferredLayout(LayoutPolicy) {
      return Layout::NHWC;
    }
  }], "");
}

class PdOp_ForwardConvolution<string mnemonic, int axes = 2,
                              Attr format = PdOp_DataFormatAttr>
    : PdOp_ConvolutionBase<mnemonic,
        (ins PdOp_FloatTensor:$input, PdOp_FloatTensor:$filter), axes, format> {
  let extraClassDefinition = sharedMethods # [{
    ::llvm::LogicalResult $cppClass::inferShapes(Adaptor op, ShapeContext &context) {
      return inferConvolution(op, kRank, context);
    }
    Window $cppClass::getWindow(ShapeTable &shapes) {
      return getForwardWindow(*this, shapes);
    }
    std::optional<ChannelAxes> $cppClass::getOutputChannelAxes() {
      return ChannelAxes{0, getChannelAxis(getDataFormat(), kRank)};
    }
  }];
}

class PdOp_TransposedConvolution<string mnemonic, int axes = 2,
                                 dag size = (ins PdOp_IndexTensor:$output_size)>
    : PdOp_ConvolutionBase<mnemonic,
        !con((ins PdOp_FloatTensor:$input, PdOp_FloatTensor:$filter), size,
             (ins PdOp_IntList<"">:$output_padding)), axes, PdOp_DataFormatAttr> {
  let extraClassDefinition = sharedMethods # [{
    ::llvm::LogicalResult $cppClass::inferShapes(Adaptor op, ShapeContext &context) {
      return inferTransposedConvolution(op, kRank, context);
    }
    Window $cppClass::getWindow(ShapeTable &shapes) {
      return getTransposedWindow(*this, shapes);
    }
    std::optional<ChannelAxes> $cppClass::getOutputChannelAxes() {
      if (getGroups() != 1)
        return std::nullopt;
      return ChannelAxes{1, getChannelAxis(getDataFormat(), kRank)};
    }
  }];
}

def PdOp_Conv2dOp : PdOp_ForwardConvolution<"conv2d"> {
  let summary = "Two-dimensional convolution";
  let description = [{
    The filter is [output channels, input channels / `groups`, height, width] in
    either layout. `paddings` is [vertical, horizontal] or [top, bottom, left,
    right]. `SAME` and `VALID` ignore it, and `SAME` ignores `dilations` too.

    ```mlir
    %0 = pd_op.conv2d %x, %filter {strides = [2, 2], paddings = [1, 1]}
        : (tensor<?x3x?x?xf32>, tensor<8x3x3x3xf32>) -> tensor<?x8x?x?xf32>
    ```
  }];
}

def PdOp_DepthwiseConv2dOp : PdOp_ForwardConvolution<"depthwise_conv2d"> {
  let summary = "Convolution of each channel by itself";
  let description = [{
    Paddle's name for a `conv2d` with a group for each input channel.

    ```mlir
    %0 = pd_op.depthwise_conv2d %x, %filter {groups = 8}
        : (tensor<?x8x?x?xf32>, tensor<8x1x3x3xf32>) -> tensor<?x8x?x?xf32>
    ```
  }];
}

def PdOp_Conv2dTransposeOp : PdOp_TransposedConvolution<"conv2d_transpose"> {
  let summary = "Two-dimensional transposed convolution";
  let description = [{
    The filter is [input channels, output channels / `groups`, height, width].
    Several output sizes convolve back to the input's: `output_size` picks one,
    or, if it is empty, `output_padding` is added to the smallest.

    ```mlir
    %0 = pd_op.conv2d_transpose %x, %filter, %size {strides = [2, 2]}
        : (tensor<?x8x?x?xf32>, tensor<8x4x2x2xf32>, tensor<0xi64>)
        -> tensor<?x4x?x?xf32>
    ```
  }];
}

def PdOp_DepthwiseConv2dTransposeOp
    : PdOp_TransposedConvolution<"depthwise_conv2d_transpose"> {
  let summary = "Transposed convolution of each channel by itself";
  let description = [{
    Paddle's name for a `conv2d_transpose` with a group for each input channel.

    ```mlir
    %0 = pd_op.depthwise_conv2d_transpose %x, %filter, %size {groups = 8}
        : (tensor<?x8x?x?xf32>, tensor<8x1x2x2xf32>, tensor<0xi64>)
        -> tensor<?x8x?x?xf32>
    ```
  }];
}

def PdOp_Conv3dOp : PdOp_ForwardConvolution<"conv3d", 3, PdOp_VolumeLayout> {
  let summary = "Three-dimensional convolution";
  let description = [{
    Like `conv2d`, with a depth before the height.

    ```mlir
    %0 = pd_op.conv3d %x, %filter {strides = [1, 2, 2]}
        : (tensor<?x3x?x?x?xf32>, tensor<8x3x1x3x3xf32>) -> tensor<?x8x?x?x?xf32>
    ```
  }];
}

def PdOp_Conv3dTransposeOp : PdOp_TransposedConvolution<"conv3d_transpose", 3,
    (ins PdOp_IntList<"">:$output_size)> {
  let summary = "Three-dimensional transposed convolution";
  let description = [{
    Like `conv2d_transpose`, with a depth before the height. As in Paddle,
    `output_size` is an attribute, and `data_format` is spelt without the depth.

    ```mlir
    %0 = pd_op.conv3d_transpose %x, %filter {strides = [2, 2, 2]}
        : (tensor<?x8x?x?x?xf32>, tensor<8x4x2x2x2xf32>) -> tensor<?x4x?x?x?xf32>
    ```
  }];
}

#endif // PDOP_DIALECT_PDOP_OPS_CONVOLUTION_TD
