//===- Shuffling.td - Between pixels and channels ----------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_SHUFFLING_TD
#define PDOP_DIALECT_PDOP_OPS_SHUFFLING_TD

include "PdOp/Dialect/PdOp/Base.td"

class PdOp_ShuffleOp<string mnemonic>
    : PdOp_Op<mnemonic, [Primitive, PdOp_DataFormat<>]> {
  let results = (outs PdOp_Tensor:$out);
  let extraClassDefinition = PdOp_DataFormatMethods;
}

def PdOp_PixelShuffleOp : PdOp_ShuffleOp<"pixel_shuffle"> {
  let summary = "Spreads groups of channels over squares of pixels";
  let description = [{
    With the factor r, channel `(c * r + i) * r + j` of pixel (y, x) becomes channel
    c of pixel `(y * r + i, x * r + j)`.

    ```mlir
    %0 = pd_op.pixel_shuffle %x {upscale_factor = 2}
        : (tensor<?x12x4x4xf32>) -> tensor<?x3x8x8xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_Int<"1">:$upscale_factor,
    PdOp_DataFormatAttr:$data_format);
}

def PdOp_PixelUnshuffleOp : PdOp_ShuffleOp<"pixel_unshuffle"> {
  let summary = "Undoes `pixel_shuffle`";
  let description = [{
    ```mlir
    %0 = pd_op.pixel_unshuffle %x {downscale_factor = 2}
        : (tensor<?x3x8x8xf32>) -> tensor<?x12x4x4xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_Int<"1">:$downscale_factor,
    PdOp_DataFormatAttr:$data_format);
}

def PdOp_ChannelShuffleOp : PdOp_ShuffleOp<"channel_shuffle"> {
  let summary = "Interleaves groups of channels";
  let description = [{
    Channel i of group g becomes channel `i * groups + g`.

    ```mlir
    %0 = pd_op.channel_shuffle %x {groups = 2}
        : (tensor<?x6x4x4xf32>) -> tensor<?x6x4x4xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_IntAttr:$groups,
    PdOp_DataFormatAttr:$data_format);
}

def PdOp_UnfoldOp : PdOp_Op<"unfold", [Primitive]> {
  let summary = "A column for each position of a sliding window";
  let description = [{
    `x` is NCHW, and a column runs over the channels, then the window. `paddings` is
    top, left, bottom and right.

    ```mlir
    %0 = pd_op.unfold %x {kernel_sizes = [2, 2], strides = [1, 1],
                          paddings = [0, 0, 0, 0], dilations = [1, 1]}
        : (tensor<?x3x4x4xf32>) -> tensor<?x12x9xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_IntListAttr:$kernel_sizes,
    PdOp_IntListAttr:$strides, PdOp_IntListAttr:$paddings,
    PdOp_IntListAttr:$dilations);
  let results = (outs PdOp_Tensor:$out);
  let extraClassDeclaration = [{
    Window getWindow(ShapeTable &shapes);
  }];
}

def PdOp_FoldOp : PdOp_Op<"fold", [Primitive]> {
  let summary = "Adds patches together into images";
  let description = [{
    `x` is laid out like what `unfold` makes of images of `output_sizes`.

    ```mlir
    %0 = pd_op.fold %x {output_sizes = [4, 4], kernel_sizes = [2, 2], strides = [1, 1],
        paddings = [0, 0, 0, 0], dilations = [1, 1]} : (tensor<?x12x9xf32>) -> tensor<?x3x4x4xf32>
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$x, PdOp_IntListAttr:$output_sizes,
    PdOp_IntListAttr:$kernel_sizes, PdOp_IntListAttr:$strides, PdOp_IntListAttr:$paddings,
    PdOp_IntListAttr:$dilations);
  let results = (outs PdOp_NumberTensor:$out);
  let extraClassDeclaration = [{
    Window getWindow(ShapeTable &shapes);
  }];
}

#endif // PDOP_DIALECT_PDOP_OPS_SHUFFLING_TD
