//===- Binary.td - Elementwise ops on several tensors ------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_BINARY_TD
#define PDOP_DIALECT_PDOP_OPS_BINARY_TD

include "PdOp/Dialect/PdOp/Base.td"

def PdOp_AxisAligned : PdOp_Trait<"AxisAligned">;
def PdOp_Divides : PdOp_Trait<"Divides">;

// The operands broadcast as in NumPy. A dynamic extent may be 1 and broadcast.
class PdOp_BinaryOp<string mnemonic, Type type, string summaryText,
                    string details = "", list<Trait> kind = [Primitive]>
    : PdOp_Op<mnemonic, kind # [PdOp_Elementwise, PdOp_AxisAligned,
        PdOp_LayoutRule<["canChangeLayout", "getNumLayoutOperands"]>]> {
  let summary = summaryText;
  let description = details # [{
    The operand of lower rank starts at dimension `axis` of the other. By default
    they end together.

    ```mlir
    %0 = pd_op.}] # mnemonic # [{ %x, %y
        : (tensor<?x4xf32>, tensor<4xf32>) -> tensor<?x4xf32>
    ```
  }];
  let arguments = (ins type:$x, type:$y, PdOp_Int<"-1">:$axis);
  let results = (outs type:$out);
  let hasFolder = 1;
  let hasCanonicalizeMethod = 1;
  let extraClassDefinition = [{
    bool $cppClass::canChangeLayout() { return getAxis() == -1; }
    ::llvm::LogicalResult $cppClass::canonicalize($cppClass op,
                                                  ::mlir::PatternRewriter &rewriter) {
      return alignAtEnd(op, rewriter);
    }
    unsigned $cppClass::getNumLayoutOperands() { return 2; }
  }];
}

def PdOp_AddOp : PdOp_BinaryOp<"add", PdOp_Tensor, "Sum, or logical or">;
def PdOp_SubtractOp : PdOp_BinaryOp<"subtract", PdOp_NumberTensor, "Difference">;
def PdOp_MultiplyOp
    : PdOp_BinaryOp<"multiply", PdOp_Tensor, "Product, or logical and">;
def PdOp_DivideOp : PdOp_BinaryOp<"divide", PdOp_NumberTensor, "Quotient",
    "\n    Integers are divided as by `trunc_divide`.\n", [Primitive, PdOp_Divides]>;
def PdOp_MaximumOp : PdOp_BinaryOp<"maximum", PdOp_NumberTensor,
    "The greater, or NaN if either is">;
def PdOp_MinimumOp : PdOp_BinaryOp<"minimum", PdOp_NumberTensor,
    "The lesser, or NaN if either is">;
def PdOp_FMaxOp
    : PdOp_BinaryOp<"fmax", PdOp_NumberTensor, "The greater, ignoring a NaN">;
def PdOp_FMinOp
    : PdOp_BinaryOp<"fmin", PdOp_NumberTensor, "The lesser, ignoring a NaN">;

def PdOp_ElementwisePowOp : PdOp_BinaryOp<"elementwise_pow", PdOp_NumberTensor,
    "x to the power of y",
    "\n    A negative power of an integer other than 1 and -1 is 0.\n">;

defvar PdOp_IntegerDivisorNote = "An integer divisor of zero is an error.\n";

let hasFolder = 0 in {
def PdOp_FloorDivideOp : PdOp_BinaryOp<"floor_divide", PdOp_NumberTensor,
    "Quotient, rounded down", "\n    " # PdOp_IntegerDivisorNote,
    [Primitive, PdOp_Divides]>;
def PdOp_TruncDivideOp : PdOp_BinaryOp<"trunc_divide", PdOp_NumberTensor,
    "Quotient, rounded towards zero", "\n    " # PdOp_IntegerDivisorNote,
    [Primitive, PdOp_Divides]>;
def PdOp_RemainderOp : PdOp_BinaryOp<"remainder", PdOp_NumberTensor,
    "What floor_divide leaves",
    "\n    It has the sign of `y`. " # PdOp_IntegerDivisorNote,
    [Primitive, PdOp_Divides]>;
def PdOp_CopySignOp : PdOp_BinaryOp<"copysign", PdOp_Tensor,
    "The magnitude of x with the sign of y">;
def PdOp_Atan2Op : PdOp_BinaryOp<"atan2", PdOp_NumberTensor,
    "The angle of the point (y, x), in f64 for integers">;
}

def PdOp_HeavisideOp : PdOp_BinaryOp<"heaviside", PdOp_NumberTensor,
    "The step function",
    "\n    `y` where `x` is 0, 1 where `x` is positive, and otherwise 0.\n",
    [Composite]> {
  let hasFolder = 0;
}

def PdOp_LerpOp : PdOp_Op<"lerp",
    [Composite, PdOp_Elementwise, PdOp_LayoutRule<["getNumLayoutOperands"]>]> {
  let summary = "Linear interpolation";
  let description = [{
    `x + weight * (y - x)`. All three broadcast.

    ```mlir
    %0 = pd_op.lerp %x, %y, %weight
        : (tensor<?xf32>, tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_FloatTensor:$y,
                       PdOp_FloatTensor:$weight);
  let results = (outs PdOp_FloatTensor:$out);
}

def PdOp_AddNOp : PdOp_Op<"add_n",
    [Composite, PdOp_Elementwise, PdOp_LayoutRule<["getNumLayoutOperands"]>]> {
  let summary = "The sum of tensors of one shape";
  let description = [{
    ```mlir
    %0 = pd_op.add_n %x, %y, %z
        : (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    ```
  }];
  let arguments = (ins Variadic<PdOp_NumberTensor>:$inputs);
  let results = (outs PdOp_NumberTensor:$out);
}

#endif // PDOP_DIALECT_PDOP_OPS_BINARY_TD
