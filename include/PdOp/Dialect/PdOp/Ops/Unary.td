//===- Unary.td - Elementwise ops on one tensor ------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_UNARY_TD
#define PDOP_DIALECT_PDOP_OPS_UNARY_TD

include "PdOp/Dialect/PdOp/Base.td"

class PdOp_MathOp<string mnemonic, string summaryText,
                  Type type = PdOp_FloatTensor, Trait kind = Primitive>
    : PdOp_MapOp<mnemonic, type, [kind]> {
  let summary = summaryText;
  let description = [{
    ```mlir
    %0 = pd_op.}] # mnemonic # [{ %x : (tensor<?xf32>) -> tensor<?xf32>
    ```
  }];
}

// Paddle converts an integer operand of these to `f32`.
class PdOp_PromotingOp<string mnemonic, string summaryText, Trait kind = Primitive>
    : PdOp_MathOp<mnemonic, summaryText # ", in f32 for integers",
                  PdOp_NumberTensor, kind> {
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferShapes(Adaptor op, ShapeContext &context) {
      return inferPromoted(op.getX(), context);
    }
  }];
}

def PdOp_ExpOp : PdOp_PromotingOp<"exp", "The exponential function">;
def PdOp_Expm1Op : PdOp_PromotingOp<"expm1", "exp(x) - 1", Composite>;
def PdOp_LogOp : PdOp_PromotingOp<"log", "Natural logarithm">;
def PdOp_Log1pOp : PdOp_PromotingOp<"log1p", "Natural logarithm of 1 + x">;
def PdOp_Log2Op : PdOp_PromotingOp<"log2", "Logarithm to base 2">;
def PdOp_Log10Op : PdOp_PromotingOp<"log10", "Logarithm to base 10">;

def PdOp_SinOp : PdOp_MathOp<"sin", "Sine">;
def PdOp_CosOp : PdOp_MathOp<"cos", "Cosine">;
def PdOp_TanOp : PdOp_MathOp<"tan", "Tangent">;
def PdOp_AsinOp : PdOp_MathOp<"asin", "Inverse sine">;
def PdOp_AcosOp : PdOp_MathOp<"acos", "Inverse cosine">;
def PdOp_AtanOp : PdOp_MathOp<"atan", "Inverse tangent">;
def PdOp_SinhOp : PdOp_MathOp<"sinh", "Hyperbolic sine">;
def PdOp_CoshOp : PdOp_MathOp<"cosh", "Hyperbolic cosine">;
def PdOp_TanhOp : PdOp_MathOp<"tanh", "Hyperbolic tangent">;
def PdOp_AsinhOp : PdOp_MathOp<"asinh", "Inverse hyperbolic sine">;
def PdOp_AcoshOp : PdOp_MathOp<"acosh", "Inverse hyperbolic cosine">;
def PdOp_AtanhOp : PdOp_MathOp<"atanh", "Inverse hyperbolic tangent">;

def PdOp_FloorOp : PdOp_MathOp<"floor", "Rounds down", PdOp_NumberTensor>;
def PdOp_CeilOp : PdOp_MathOp<"ceil", "Rounds up", PdOp_NumberTensor>;
def PdOp_TruncOp : PdOp_MathOp<"trunc", "Rounds towards zero", PdOp_NumberTensor>;
def PdOp_RintOp : PdOp_MathOp<"rint",
    "Rounds to the nearest integer, and a half to the even one", PdOp_NumberTensor>;

def PdOp_RoundOp : PdOp_MapOp<"round", PdOp_NumberTensor, [Composite]> {
  let summary = "Rounds to a number of decimal places";
  let description = [{
    A half goes to the even neighbour. `decimals` may be negative. Integers stay
    as they are.

    ```mlir
    %0 = pd_op.round %x {decimals = 2} : (tensor<?xf32>) -> tensor<?xf32>
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$x, PdOp_Int<"0">:$decimals);
}

def PdOp_SignOp
    : PdOp_MathOp<"sign", "-1, 0 or 1, or NaN for NaN", PdOp_NumberTensor, Composite>;
def PdOp_AbsOp : PdOp_MathOp<"abs", "Absolute value", PdOp_NumberTensor>;
def PdOp_ErfOp : PdOp_MathOp<"erf", "The error function">;
def PdOp_SqrtOp : PdOp_MathOp<"sqrt", "Square root"> {
  let hasFolder = 1;
}

def PdOp_ReciprocalOp
    : PdOp_MathOp<"reciprocal", "1 / x", PdOp_FloatTensor, Composite>;
def PdOp_SquareOp : PdOp_MathOp<"square", "x * x", PdOp_NumberTensor, Composite>;
def PdOp_RsqrtOp : PdOp_MathOp<"rsqrt", "1 / sqrt(x)", PdOp_FloatTensor, Composite>;

def PdOp_PowOp : PdOp_MapOp<"pow", PdOp_NumberTensor, [Composite]> {
  let summary = "x to a fixed power";
  let description = [{
    For an integer `x`, `y` is truncated first.

    ```mlir
    %0 = pd_op.pow %x {y = 3.0} : (tensor<?xf32>) -> tensor<?xf32>
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$x, PdOp_Real<"1.0">:$y);
}

def PdOp_LogitOp : PdOp_MapOp<"logit", PdOp_FloatTensor, [Composite]> {
  let summary = "The inverse of the sigmoid";
  let description = [{
    `log(x / (1 - x))`. Unless `eps` is 0, `x` is first limited to `[eps, 1 - eps]`.

    ```mlir
    %0 = pd_op.logit %x {eps = 1.0e-6} : (tensor<?xf32>) -> tensor<?xf32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_Real<"1e-6">:$eps);
}

def PdOp_StanhOp : PdOp_MapOp<"stanh", PdOp_FloatTensor, [Composite]> {
  let summary = "Scaled hyperbolic tangent";
  let description = [{
    `scale_b * tanh(scale_a * x)`.

    ```mlir
    %0 = pd_op.stanh %x {scale_a = 0.5} : (tensor<?xf32>) -> tensor<?xf32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_Real<"0.67">:$scale_a,
                       PdOp_Real<"1.7159">:$scale_b);
}

class PdOp_CopyOp<string mnemonic, string summaryText, dag attributes = (ins)>
    : PdOp_Op<mnemonic, [Composite, PdOp_Elementwise, PdOp_LayoutRule<>]> {
  let summary = summaryText;
  let description = [{
    Tensors are values here, so it folds away.

    ```mlir
    %0 = pd_op.}] # mnemonic # [{ %x : (tensor<?xf32>) -> tensor<?xf32>
    ```
  }];
  let arguments = !con((ins PdOp_Tensor:$x), attributes);
  let results = (outs PdOp_Tensor:$out);
  let hasFolder = 1;
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferShapes(Adaptor op, ShapeContext &context) {
      return inferCopy(op.getX(), context);
    }
    ::mlir::OpFoldResult $cppClass::fold(FoldAdaptor) {
      return getX().getType() == getType() ? getX() : ::mlir::OpFoldResult();
    }
    ::llvm::SmallVector<::mlir::Value> $cppClass::decompose(Formula &) {
      return {getX()};
    }
  }];
}

class PdOp_TransferOp<string mnemonic, string where>
    : PdOp_CopyOp<mnemonic, "A copy " # where # ", which here is the CPU",
                  (ins PdOp_Int<"0">:$dst_place_type)>;

def PdOp_AssignOp : PdOp_CopyOp<"assign", "A copy">;
def PdOp_ShareDataOp : PdOp_CopyOp<"share_data", "The same tensor, as `detach` gives">;
def PdOp_MemcpyOp : PdOp_TransferOp<"memcpy", "on some device">;
def PdOp_MemcpyD2hOp : PdOp_TransferOp<"memcpy_d2h", "on the host">;
def PdOp_MemcpyH2dOp : PdOp_TransferOp<"memcpy_h2d", "on the accelerator">;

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

def PdOp_ScaleOp : PdOp_Op<"scale",
    [Composite, PdOp_DecomposedEarly, PdOp_Elementwise, PdOp_LayoutRule<>]> {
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

def PdOp_ClipOp
    : PdOp_Op<"clip", [Composite, PdOp_Elementwise, PdOp_LayoutRule<>]> {
  let summary = "Limits to a range";
  let description = [{
    `min` and `max` have one element each, which is truncated for an integer `x`. A
    NaN propagates. Constant bounds must be in order; of others, `max` wins.

    ```mlir
    %0 = pd_op.clip %x, %min, %max
        : (tensor<?xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?xf32>
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$x, PdOp_NumberTensor:$min,
                       PdOp_NumberTensor:$max);
  let results = (outs PdOp_NumberTensor:$out);
}

def PdOp_DropoutOp : PdOp_Op<"dropout",
    [Composite, PdOp_Elementwise, PdOp_LayoutRule<["getNumLayoutResults"]>]> {
  let summary = "Dropout, at inference";
  let description = [{
    `x`, or `x * (1 - p)` in the mode `downgrade_in_infer`. Nothing is dropped, so
    `mask` is all ones and the seeds have no effect. Training is refused: `is_test`
    must be true.

    ```mlir
    %out, %mask = pd_op.dropout %x, %p {mode = "upscale_in_train"}
        : (tensor<?xf32>, tensor<1xf32>) -> (tensor<?xf32>, tensor<?xui8>)
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x,
    Optional<PdOp_IndexTensor>:$seed_tensor, PdOp_FloatTensor:$p,
    PdOp_Bool<"true">:$is_test,
    DefaultValuedStrAttr<PdOp_OneOfAttr<["downgrade_in_infer", "upscale_in_train"]>,
                         "downgrade_in_infer">:$mode,
    PdOp_Int<"0">:$seed, PdOp_Bool<"false">:$fix_seed);
  let results = (outs PdOp_FloatTensor:$out, PdOp_NumberTensor:$mask);
  let assemblyFormat = [{
    $x (`seed` $seed_tensor^)? `,` $p attr-dict `:` functional-type(operands, results)
  }];
  let hasCanonicalizeMethod = 1;
  let extraClassDeclaration = [{
    bool isIdentity() { return getMode() == "upscale_in_train"; }
  }];
}

#endif // PDOP_DIALECT_PDOP_OPS_UNARY_TD
