//===- ControlFlow.td - Branches and loops -----------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_CONTROLFLOW_TD
#define PDOP_DIALECT_PDOP_OPS_CONTROLFLOW_TD

include "PdOp/Dialect/PdOp/Base.td"

class PdOp_ControlOp<string mnemonic, list<Trait> traits = []>
    : Op<PdOp_Dialect, mnemonic, traits # [
        Primitive, SingleBlock, RecursiveMemoryEffects,
        DeclareOpInterfaceMethods<SymbolicShapeOpInterface>]> {
  let results = (outs Variadic<PdOp_Tensor>:$outs);
  let hasVerifier = 1;
}

def PdOp_IfOp : PdOp_ControlOp<"if", [NoRegionArguments]> {
  let summary = "Runs one of two regions";
  let description = [{
    `cond` has one element. What the regions yield may differ in its extents, but
    not in rank or element type.

    ```mlir
    %0 = pd_op.if %cond : tensor<i1> -> tensor<?xf32> {
      pd_op.yield %x : tensor<2xf32>
    } else {
      pd_op.yield %y : tensor<3xf32>
    }
    ```
  }];
  let arguments = (ins PdOp_BoolTensor:$cond);
  let regions = (region SizedRegion<1>:$then_region, SizedRegion<1>:$else_region);
  let assemblyFormat = [{
    $cond `:` type($cond) (`->` type($outs)^)? attr-dict-with-keyword
    $then_region `else` $else_region
  }];
  let hasCanonicalizeMethod = 1;
}

def PdOp_WhileOp : PdOp_ControlOp<"while"> {
  let summary = "Runs a region for as long as a condition holds";
  let description = [{
    The region takes the carried values, which start as `inits`, and yields the
    next condition and then their next values. Their extents may change, but not
    their ranks or element types. Its arguments have the results' types.

    ```mlir
    %0 = pd_op.while %cond, %x : (tensor<i1>, tensor<f32>) -> tensor<f32> {
    ^bb0(%value: tensor<f32>):
      %next = pd_op.add %value, %value : (tensor<f32>, tensor<f32>) -> tensor<f32>
      %again = pd_op.less_than %next, %limit : (tensor<f32>, tensor<f32>) -> tensor<i1>
      pd_op.yield %again, %next : tensor<i1>, tensor<f32>
    }
    ```
  }];
  let arguments = (ins PdOp_BoolTensor:$cond, Variadic<PdOp_Tensor>:$inits);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = [{
    operands `:` functional-type(operands, results) attr-dict-with-keyword $region
  }];
  let extraClassDeclaration = [{
    ::mlir::Value getNextCond() { return getBody()->back().getOperand(0); }
    ::mlir::OperandRange getNextValues() {
      return getBody()->back().getOperands().drop_front();
    }

    /// Rejects the op unless `values` can stand for the carried ones.
    ::llvm::LogicalResult checkCarried(::mlir::ValueRange values,
                                       ShapeContext &context);
  }];
}

#endif // PDOP_DIALECT_PDOP_OPS_CONTROLFLOW_TD
