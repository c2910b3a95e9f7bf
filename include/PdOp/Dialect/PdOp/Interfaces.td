//===- Interfaces.td - What ops say about themselves -------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_INTERFACES_TD
#define PDOP_DIALECT_PDOP_INTERFACES_TD

include "mlir/IR/OpBase.td"

class PdOp_Interface<string name> : OpInterface<name> {
  let cppNamespace = "::mlir::pdop";
}

def DecompositionOpInterface : PdOp_Interface<"DecompositionOpInterface"> {
  let description = [{
    A composite op: one that is defined in terms of other ops, and so needs no
    lowering of its own. Rules work with dynamic shapes.
  }];
  let methods = [
    InterfaceMethod<[{
        Builds the op's results from simpler ops, which may be composite too.
        A result that has no meaning afterwards is null.
      }],
      "::llvm::SmallVector<::mlir::Value>", "decompose",
      (ins "::mlir::pdop::Formula &":$formula)>
  ];
}

def SymbolicShapeOpInterface : PdOp_Interface<"SymbolicShapeOpInterface"> {
  let description = [{
    An op whose result shapes are expressions of its operands' shapes and
    contents. The one rule serves verification, type inference, the shape
    analysis and the size arithmetic of lowered code.
  }];
  let methods = [
    InterfaceMethod<"States the op's constraints and adds its results.",
      "::llvm::LogicalResult", "inferSymbolicShapes",
      (ins "::mlir::pdop::ShapeContext &":$context)>
  ];
  let verify = [{ return ::mlir::pdop::detail::verifyShapeRule($_op); }];
  let verifyWithRegions = 1;
}

def LayoutOpInterface : PdOp_Interface<"LayoutOpInterface"> {
  let description = [{
    An op that can work on rank-4 tensors in either layout. The defaults
    describe an op with no preference whose first operand and first result
    carry the layout.
  }];
  let methods = [
    InterfaceMethod<"The layout that the op assumes, if it assumes one.",
      "std::optional<::mlir::pdop::Layout>", "getCurrentLayout", (ins), "",
      "return std::nullopt;">,
    InterfaceMethod<"The layout in which the op runs faster, if either.",
      "std::optional<::mlir::pdop::Layout>", "getPreferredLayout",
      (ins "::mlir::pdop::LayoutPolicy":$policy), "", "return std::nullopt;">,
    InterfaceMethod<"Whether `changeLayout` may be called.",
      "bool", "canChangeLayout", (ins), "", "return true;">,
    InterfaceMethod<[{
        How many of the leading operands carry the layout. One of lower rank
        counts as if it had leading extents of 1.
      }],
      "unsigned", "getNumLayoutOperands", (ins), "", "return 1;">,
    InterfaceMethod<[{
        How many of the leading results carry the layout. An op with none, such
        as a reduction over the channels, is only ever changed to NHWC.
      }],
      "unsigned", "getNumLayoutResults", (ins), "", "return 1;">,
    InterfaceMethod<[{
        Updates the op's attributes and other operands for tensors that are
        transposed to `target`, which may be either layout. The caller
        transposes them.
      }],
      "void", "changeLayout",
      (ins "::mlir::OpBuilder &":$builder, "::mlir::pdop::Layout":$target), "",
      "return;">
  ];
}

def LinearOpInterface : PdOp_Interface<"LinearOpInterface"> {
  let description = [{
    A convolution or matrix product: an op that is linear in its second operand,
    the weights. Scales fold into it, and elementwise ops fuse after it.
  }];
  let methods = [
    InterfaceMethod<[{
        The axes of the weights and of the result that run over the output
        channels, if there is such a pair.
      }],
      "std::optional<::mlir::pdop::ChannelAxes>", "getOutputChannelAxes">
  ];
}

#endif // PDOP_DIALECT_PDOP_INTERFACES_TD
