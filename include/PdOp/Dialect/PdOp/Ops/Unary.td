//===- Unary.td - Elementwise ops on one tensor ------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_UNARY_TD
#define PDOP_DIALECT_PDOP_OPS_UNARY_TD

include "PdOp/Dialect/PdOp/Base.td"

class PdOp_MathOp<string mnemonic, string summaryText>
    : PdOp_MapOp<mnemonic, PdOp_FloatTensor, [Primitive]> {
  let summary = summaryText;
  let description = [{
    ```mlir
    %0 = pd_op.}] # mnemonic # [{ %x : (tensor<?xf32>) -> tensor<?xf32>
    ```
  }];
}

def PdOp_ErfOp : PdOp_MathOp<"erf", "The error function">;
def PdOp_ExpOp : PdOp_MathOp<"exp", "The exponential function">;
def PdOp_TanhOp : PdOp_MathOp<"tanh", "Hyperbolic tangent">;
def PdOp_SqrtOp : PdOp_MathOp<"sqrt", "Square root"> {
  let hasFolder = 1;
}

def PdOp_CastOp
    : PdOp_Op<"cast", [Primitive, PdOp_Elementwise, PdOp_LayoutRule<>]> {
  let summary = "Converts to another element type";
  let description = [{
    A float becomes an integer by truncation. Everything but zero is true.

    ```mlir
    %0 = pd_op.cast %x {dtype = i32} : (tensor<?xf32>) -> tensor<?xi32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_DTypeAttr:$dtype);
  let results = (outs PdOp_Tensor:$out);
  let hasFolder = 1;
}

def PdOp_ScaleOp
    : PdOp_Op<"scale", [Composite, PdOp_Elementwise, PdOp_LayoutRule<>]> {
  let summary = "Multiplies by one number and adds another";
  let description = [{
    `x * scale + bias`, or `(x + bias) * scale` unless `bias_after_scale`. For an
    integer `x`, both numbers are truncated first.

    ```mlir
    %0 = pd_op.scale %x, %scale {bias = 1.0}
        : (tensor<?xf32>, tensor<1xf32>) -> tensor<?xf32>
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$x, PdOp_NumberTensor:$scale,
                       PdOp_Real<"0.0">:$bias,
                       PdOp_Bool<"true">:$bias_after_scale);
  let results = (outs PdOp_NumberTensor:$out);
}

#endif // PDOP_DIALECT_PDOP_OPS_UNARY_TD
