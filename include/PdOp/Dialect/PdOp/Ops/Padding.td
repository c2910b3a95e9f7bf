//===- Padding.td - Ops that add borders -------------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_PADDING_TD
#define PDOP_DIALECT_PDOP_OPS_PADDING_TD

include "PdOp/Dialect/PdOp/Base.td"

def PdOp_PadOp : PdOp_Op<"pad", [Primitive, PdOp_LayoutRule<["changeLayout"]>]> {
  let summary = "Surrounds a tensor with a value";
  let description = [{
    `paddings` has the amounts before and after each dimension in turn, and none
    is negative. `pad_value` has one element, which is converted to `x`'s type.

    ```mlir
    %0 = pd_op.pad %x, %value {paddings = [0, 0, 1, 2]}
        : (tensor<?x3xf32>, tensor<1xf32>) -> tensor<?x6xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_Tensor:$pad_value,
    PdOp_IntListAttr:$paddings);
  let results = (outs PdOp_Tensor:$out);
  let extraClassDeclaration = [{
    Margins getMargins();
  }];
}

def PdOp_Pad3dOp : PdOp_Op<"pad3d", [Primitive, PdOp_DataFormat<>]> {
  let summary = "Extends volumes or images beyond their edges";
  let description = [{
    `paddings` is left, right, top, bottom, front and back. A negative amount crops.

    | `mode` | 1 2 3, with two before | Needs, along a padded axis |
    |---|---|---|
    | `constant` | `pad_value` twice, then 1 2 3 | |
    | `reflect` | 3 2 1 2 3 | Amounts below the extent |
    | `replicate` | 1 1 1 2 3 | An extent above 0 |
    | `circular` | 2 3 1 2 3 | An extent above 0 |

    Unlike Paddle's op, this one also takes images of rank 4, which have no front or
    back. Paddle pads those between an `unsqueeze` and a `squeeze`, and
    canonicalization removes that pair, so that the layout can change.

    ```mlir
    %0 = pd_op.pad3d %x, %paddings {mode = "reflect"}
        : (tensor<?x3x4x8x8xf32>, tensor<6xi64>) -> tensor<?x3x?x?x?xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_IndexTensor:$paddings,
    DefaultValuedStrAttr<PdOp_OneOfAttr<
        ["constant", "reflect", "replicate", "circular"]>, "constant">:$mode,
    PdOp_Real<"0.0">:$pad_value,
    DefaultValuedStrAttr<PdOp_OneOfAttr<["NCDHW", "NDHWC"]>, "NCDHW">:$data_format);
  let results = (outs PdOp_Tensor:$out);
  let hasCanonicalizeMethod = 1;
  let extraClassDeclaration = [{
    Margins getMargins(ShapeTable &shapes);
  }];
}

#endif // PDOP_DIALECT_PDOP_OPS_PADDING_TD
