//===- Comparison.td - Making and using booleans -----------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_COMPARISON_TD
#define PDOP_DIALECT_PDOP_OPS_COMPARISON_TD

include "PdOp/Dialect/PdOp/Base.td"

// The operands broadcast as in NumPy.
class PdOp_PredicateOp<string mnemonic, string summaryText, string details,
                       string element>
    : PdOp_Op<mnemonic, [Primitive, PdOp_Elementwise,
                         PdOp_LayoutRule<["getNumLayoutOperands"]>]> {
  let summary = summaryText;
  let description = "\n    " # details # "\n" # [{
    ```mlir
    %0 = pd_op.}] # mnemonic # [{ %x, %y
        : (tensor<?x4x}] # element # ">, tensor<4x" # element # [{>) -> tensor<?x4xi1>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_Tensor:$y);
  let results = (outs PdOp_BoolTensor:$out);
  let extraClassDefinition = [{
    unsigned $cppClass::getNumLayoutOperands() { return 2; }
    ::llvm::LogicalResult $cppClass::inferShapes(Adaptor op, ShapeContext &context) {
      return inferPredicate(op.getOperands(), context);
    }
  }];
}

class PdOp_ComparisonOp<string mnemonic, string relation, string ifNaN = "False">
    : PdOp_PredicateOp<mnemonic, "Whether x is " # relation # " y",
                       ifNaN # " if either is NaN.", "f32">;

def PdOp_EqualOp : PdOp_ComparisonOp<"equal", "equal to">;
def PdOp_NotEqualOp : PdOp_ComparisonOp<"not_equal", "different from", "True">;
def PdOp_LessThanOp : PdOp_ComparisonOp<"less_than", "less than">;
def PdOp_LessEqualOp : PdOp_ComparisonOp<"less_equal", "at most">;
def PdOp_GreaterThanOp : PdOp_ComparisonOp<"greater_than", "greater than">;
def PdOp_GreaterEqualOp : PdOp_ComparisonOp<"greater_equal", "at least">;

def PdOp_LogicalAndOp : PdOp_PredicateOp<"logical_and", "Whether both are true",
    "Everything but zero is true.", "i1">;
def PdOp_LogicalOrOp : PdOp_PredicateOp<"logical_or", "Whether either is true",
    "Everything but zero is true.", "i1">;
def PdOp_LogicalXorOp : PdOp_PredicateOp<"logical_xor",
    "Whether exactly one is true", "Everything but zero is true.", "i1">;

def PdOp_LogicalNotOp
    : PdOp_Op<"logical_not", [Primitive, PdOp_Elementwise, PdOp_LayoutRule<>]> {
  let summary = "Whether x is false";
  let description = [{
    Everything but zero is true.

    ```mlir
    %0 = pd_op.logical_not %x : (tensor<?xi1>) -> tensor<?xi1>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x);
  let results = (outs PdOp_BoolTensor:$out);
}

class PdOp_ClassifyingOp<string mnemonic, string summaryText>
    : PdOp_MapOp<mnemonic, PdOp_NumberTensor, [Composite]> {
  let summary = summaryText;
  let description = [{
    ```mlir
    %0 = pd_op.}] # mnemonic # [{ %x : (tensor<?xf32>) -> tensor<?xi1>
    ```
  }];
  let results = (outs PdOp_BoolTensor:$out);
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferShapes(Adaptor op, ShapeContext &context) {
      return inferBooleansLike(op.getX(), context);
    }
  }];
}

def PdOp_IsNanOp : PdOp_ClassifyingOp<"isnan", "Whether x is NaN">;
def PdOp_IsInfOp : PdOp_ClassifyingOp<"isinf", "Whether x is infinite">;
def PdOp_IsFiniteOp
    : PdOp_ClassifyingOp<"isfinite", "Whether x is neither NaN nor infinite">;

class PdOp_ClosenessOp<string mnemonic, string summaryText, string result,
                       list<Trait> traits> : PdOp_Op<mnemonic, traits # [Composite]> {
  let summary = summaryText;
  let description = [{
    Close means equal, or finite with `|x - y| <= atol + rtol * |y|`, or both NaN
    if `equal_nan`. `x` and `y` have one shape, and each tolerance one element.

    ```mlir
    %0 = pd_op.}] # mnemonic # [{ %x, %y, %rtol, %atol
        : (tensor<?xf32>, tensor<?xf32>, tensor<1xf64>, tensor<1xf64>) -> }] # result # [{
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_Tensor:$y, PdOp_FloatTensor:$rtol,
                       PdOp_FloatTensor:$atol, PdOp_Bool<"false">:$equal_nan);
  let results = (outs PdOp_BoolTensor:$out);
}

def PdOp_IsCloseOp : PdOp_ClosenessOp<"isclose", "Whether x is close to y",
    "tensor<?xi1>", [PdOp_Elementwise, PdOp_LayoutRule<["getNumLayoutOperands"]>]>;
def PdOp_AllCloseOp : PdOp_ClosenessOp<"allclose",
    "Whether x is close to y everywhere", "tensor<i1>", []>;

def PdOp_WhereOp : PdOp_Op<"where", [Primitive, PdOp_Elementwise,
    PdOp_LayoutRule<["getNumLayoutOperands"]>]> {
  let summary = "Chooses each element from one of two tensors";
  let description = [{
    `x` where `condition` holds, and `y` elsewhere. All three broadcast.

    ```mlir
    %0 = pd_op.where %condition, %x, %y
        : (tensor<?x4xi1>, tensor<?x4xf32>, tensor<f32>) -> tensor<?x4xf32>
    ```
  }];
  let arguments = (ins PdOp_BoolTensor:$condition, PdOp_Tensor:$x, PdOp_Tensor:$y);
  let results = (outs PdOp_Tensor:$out);
}

#endif // PDOP_DIALECT_PDOP_OPS_COMPARISON_TD
