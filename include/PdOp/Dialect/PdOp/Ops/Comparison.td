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
