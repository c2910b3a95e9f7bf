//===- Bitwise.td - Ops on the bits of integers ------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_BITWISE_TD
#define PDOP_DIALECT_PDOP_OPS_BITWISE_TD

include "PdOp/Dialect/PdOp/Base.td"

def PdOp_ShiftableElement : AnyTypeOf<[I8, UI8, I16, I32, I64], "integer">;
def PdOp_ShiftableTensor : RankedTensorOf<[PdOp_ShiftableElement]>;
def PdOp_BitsTensor
    : RankedTensorOf<[AnyTypeOf<[PdOp_ShiftableElement, I1], "integer or boolean">]>;

// The operands broadcast as in NumPy.
class PdOp_BitwiseOp<string mnemonic, string summaryText, string details = "">
    : PdOp_Op<mnemonic, [Primitive, PdOp_Elementwise,
                         PdOp_LayoutRule<["getNumLayoutOperands"]>]> {
  let summary = summaryText;
  let description = details # [{
    ```mlir
    %0 = pd_op.}] # mnemonic # [{ %x, %y
        : (tensor<?x4xi32>, tensor<4xi32>) -> tensor<?x4xi32>
    ```
  }];
  let arguments = (ins PdOp_BitsTensor:$x, PdOp_BitsTensor:$y);
  let results = (outs PdOp_BitsTensor:$out);
  let extraClassDefinition = [{
    unsigned $cppClass::getNumLayoutOperands() { return 2; }
    ::llvm::LogicalResult $cppClass::inferShapes(Adaptor op, ShapeContext &context) {
      return inferBitwise(op.getOperands(), context);
    }
  }];
}

def PdOp_BitwiseAndOp : PdOp_BitwiseOp<"bitwise_and", "The bits set in both">;
def PdOp_BitwiseOrOp : PdOp_BitwiseOp<"bitwise_or", "The bits set in either">;
def PdOp_BitwiseXorOp : PdOp_BitwiseOp<"bitwise_xor", "The bits set in exactly one">;

def PdOp_BitwiseNotOp : PdOp_MapOp<"bitwise_not", PdOp_BitsTensor, [Primitive]> {
  let summary = "Inverts every bit";
  let description = [{
    ```mlir
    %0 = pd_op.bitwise_not %x : (tensor<?xi32>) -> tensor<?xi32>
    ```
  }];
}

class PdOp_ShiftOp<string direction, string details>
    : PdOp_BitwiseOp<"bitwise_" # direction # "_shift",
        "Shifts x " # direction # " by y bits", "\n    " # details # "\n" #
        "    A negative `y` shifts every bit out, as a large one does.\n"> {
  let arguments = (ins PdOp_ShiftableTensor:$x, PdOp_ShiftableTensor:$y,
                       PdOp_Bool<"true">:$is_arithmetic);
  let results = (outs PdOp_ShiftableTensor:$out);
}

def PdOp_BitwiseLeftShiftOp
    : PdOp_ShiftOp<"left", "Zeros come in, whatever `is_arithmetic` is.">;
def PdOp_BitwiseRightShiftOp
    : PdOp_ShiftOp<"right", "The sign comes in if `is_arithmetic`, and otherwise zeros.">;

#endif // PDOP_DIALECT_PDOP_OPS_BITWISE_TD
