//===- Interpolation.td - Resizing -------------------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_INTERPOLATION_TD
#define PDOP_DIALECT_PDOP_OPS_INTERPOLATION_TD

include "PdOp/Dialect/PdOp/Base.td"

def PdOp_NearestInterpOp : PdOp_Op<"nearest_interp",
    [Primitive, AttrSizedOperandSegments, PdOp_DataFormat<>]> {
  let summary = "Resizes images by taking the nearest pixel";
  let description = [{
    The size comes from the first that is given of `size_tensor`, `out_size`,
    `scale_tensor` (a constant), `scale`, and `out_h` with `out_w`. Source indices
    are computed in `f32`, as Paddle's are. `out_d` and `align_mode` have no effect
    on this method in two dimensions.

    ```mlir
    %0 = pd_op.nearest_interp %x {scale = [2.0, 2.0]}
        : (tensor<?x8x?x?xf32>) -> tensor<?x8x?x?xf32>
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$x, Optional<PdOp_IndexTensor>:$out_size,
    Variadic<PdOp_IndexTensor>:$size_tensor,
    Optional<PdOp_FloatTensor>:$scale_tensor, PdOp_DataFormatAttr:$data_format,
    PdOp_Int<"-1">:$out_d, PdOp_Int<"-1">:$out_h, PdOp_Int<"-1">:$out_w,
    OptionalAttr<F64ArrayAttr>:$scale,
    DefaultValuedStrAttr<PdOp_OneOfAttr<["nearest"]>, "nearest">:$interp_method,
    PdOp_Bool<"false">:$align_corners, PdOp_Int<"1">:$align_mode);
  let results = (outs PdOp_NumberTensor:$out);
  let assemblyFormat = [{
    $x (`out_size` $out_size^)? (`size_tensor` ` ` `[` $size_tensor^ `]`)?
    (`scale_tensor` $scale_tensor^)? attr-dict
    `:` functional-type(operands, results)
  }];
  let extraClassDeclaration = [{
    /// The vertical and horizontal factors, if they set the sampling ratio.
    ::llvm::SmallVector<double, 2> getFactors();
  }];
  let extraClassDefinition = PdOp_DataFormatMethods;
}

#endif // PDOP_DIALECT_PDOP_OPS_INTERPOLATION_TD
