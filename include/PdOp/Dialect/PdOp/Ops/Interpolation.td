//===- Interpolation.td - Resizing -------------------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_INTERPOLATION_TD
#define PDOP_DIALECT_PDOP_OPS_INTERPOLATION_TD

include "PdOp/Dialect/PdOp/Base.td"

class PdOp_ResizeOp<string method, Type type, list<string> layoutMethods>
    : PdOp_Op<method # "_interp",
      [Primitive, AttrSizedOperandSegments, PdOp_DataFormat<layoutMethods>]> {
  let arguments = (ins type:$x, Optional<PdOp_IndexTensor>:$out_size,
    Variadic<PdOp_IndexTensor>:$size_tensor,
    Optional<PdOp_FloatTensor>:$scale_tensor, PdOp_DataFormatAttr:$data_format,
    PdOp_Int<"-1">:$out_d, PdOp_Int<"-1">:$out_h, PdOp_Int<"-1">:$out_w,
    OptionalAttr<F64ArrayAttr>:$scale,
    DefaultValuedStrAttr<PdOp_OneOfAttr<[method]>, method>:$interp_method,
    PdOp_Bool<"false">:$align_corners, PdOp_Int<"1">:$align_mode);
  let results = (outs type:$out);
  let assemblyFormat = [{
    $x (`out_size` $out_size^)? (`size_tensor` ` ` `[` $size_tensor^ `]`)?
    (`scale_tensor` $scale_tensor^)? attr-dict
    `:` functional-type(operands, results)
  }];
  let extraClassDeclaration = [{
    Resizing getResizing();
  }];
  let extraClassDefinition = PdOp_DataFormatMethods # [{
    Resizing $cppClass::getResizing() { return describeResizing(*this); }
  }];
}

def PdOp_NearestInterpOp : PdOp_ResizeOp<"nearest", PdOp_NumberTensor, []> {
  let summary = "Resizes images or volumes by taking the nearest pixel";
  let description = [{
    The size comes from the first that is given of `size_tensor`, `out_size`,
    `scale_tensor`, `scale`, and `out_d`, `out_h` and `out_w`. `data_format` says
    only whether the channels come first or last. Source indices are computed in
    `f32`, as Paddle's are. `align_mode` has no effect.

    ```mlir
    %0 = pd_op.nearest_interp %x {scale = [2.0, 2.0]}
        : (tensor<?x8x?x?xf32>) -> tensor<?x8x?x?xf32>
    ```
  }];
}

def PdOp_LinearInterpOp : PdOp_ResizeOp<"linear", PdOp_NumberTensor, []> {
  let summary = "Resizes sequences by blending the two nearest elements";
  let description = [{
    The size is found as for `nearest_interp`. With r inputs for each output, output
    i is read at the place below. Integer results are truncated.

    | `align_corners` | `align_mode` | Place |
    |---|---|---|
    | true | any | `i * (in - 1) / (out - 1)` |
    | false | 0 | `(i + 0.5) * r - 0.5` |
    | false | any other | `i * r` |

    ```mlir
    %0 = pd_op.linear_interp %x {out_w = 16} : (tensor<?x8x?xf32>) -> tensor<?x8x16xf32>
    ```
  }];
}

def PdOp_BilinearInterpOp
    : PdOp_ResizeOp<"bilinear", PdOp_NumberTensor, ["getPreferredLayout"]> {
  let summary = "Resizes images by blending the four nearest pixels";
  let description = [{
    Works as `linear_interp` does along both axes, except that r is 0 along an axis
    with one output.

    ```mlir
    %0 = pd_op.bilinear_interp %x {scale = [2.0, 2.0], align_mode = 0}
        : (tensor<?x8x?x?xf32>) -> tensor<?x8x?x?xf32>
    ```
  }];
}

def PdOp_TrilinearInterpOp : PdOp_ResizeOp<"trilinear", PdOp_NumberTensor, []> {
  let summary = "Resizes volumes by blending the eight nearest elements";
  let description = [{
    Works as `linear_interp` does along all three axes.

    ```mlir
    %0 = pd_op.trilinear_interp %x {scale = [1.0, 2.0, 2.0]}
        : (tensor<?x8x4x?x?xf32>) -> tensor<?x8x4x?x?xf32>
    ```
  }];
}

def PdOp_BicubicInterpOp
    : PdOp_ResizeOp<"bicubic", PdOp_FloatTensor, ["getPreferredLayout"]> {
  let summary = "Resizes images by cubic convolution";
  let description = [{
    Reads at the places of `bilinear_interp` with an `align_mode` of 0, whatever its
    own is. The kernel's parameter is -0.75, and edge pixels repeat outside.

    ```mlir
    %0 = pd_op.bicubic_interp %x {out_h = 14, out_w = 14}
        : (tensor<?x8x?x?xf32>) -> tensor<?x8x14x14xf32>
    ```
  }];
}

#endif // PDOP_DIALECT_PDOP_OPS_INTERPOLATION_TD
