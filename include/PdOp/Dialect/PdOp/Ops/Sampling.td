//===- Sampling.td - Reading images at given places --------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_SAMPLING_TD
#define PDOP_DIALECT_PDOP_OPS_SAMPLING_TD

include "PdOp/Dialect/PdOp/Base.td"

// Coordinates run from -1 to 1. Those are the centres of the outermost pixels with
// `align_corners`, and otherwise their outer edges.

def PdOp_GridSampleOp : PdOp_Op<"grid_sample",
    [Primitive, PdOp_DataFormat<["getPreferredLayout"]>]> {
  let summary = "Reads images or volumes at given coordinates";
  let description = [{
    The last axis of `grid` holds x and y, and z for volumes, each from -1 to 1.
    `nearest` rounds halves to even. `padding_mode` says what lies outside.
    `data_format`, which Paddle's op lacks, describes `x` and the result.

    ```mlir
    %0 = pd_op.grid_sample %x, %grid {padding_mode = "border"}
        : (tensor<?x3x?x?xf32>, tensor<?x8x8x2xf32>) -> tensor<?x3x8x8xf32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_FloatTensor:$grid,
    DefaultValuedStrAttr<PdOp_OneOfAttr<["bilinear", "nearest"]>, "bilinear">:$mode,
    DefaultValuedStrAttr<PdOp_OneOfAttr<["zeros", "border", "reflection"]>,
                         "zeros">:$padding_mode,
    PdOp_Bool<"true">:$align_corners, PdOp_DataFormatAttr:$data_format);
  let results = (outs PdOp_FloatTensor:$out);
  let extraClassDefinition = PdOp_DataFormatMethods;
}

def PdOp_AffineGridOp : PdOp_Op<"affine_grid", [Primitive, PdOp_Misdeclared]> {
  let summary = "A grid for `grid_sample`, from affine maps";
  let description = [{
    `input` holds a 2x3 matrix for each image, or a 3x4 one for each volume. Only the
    spatial extents of `output_shape`, which is NCHW or NCDHW, count. A lone pixel
    has the coordinate 0.

    ```mlir
    %0 = pd_op.affine_grid %theta, %shape
        : (tensor<?x2x3xf32>, tensor<4xi64>) -> tensor<?x?x?x2xf32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$input, PdOp_IndexTensor:$output_shape,
    PdOp_Bool<"true">:$align_corners);
  let results = (outs PdOp_FloatTensor:$out);
}

#endif // PDOP_DIALECT_PDOP_OPS_SAMPLING_TD
