//===- Stacking.td - Between a list and an axis ------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_STACKING_TD
#define PDOP_DIALECT_PDOP_OPS_STACKING_TD

include "PdOp/Dialect/PdOp/Base.td"

def PdOp_StackOp : PdOp_Op<"stack", [Composite]> {
  let summary = "Joins tensors of one shape along a new axis";
  let description = [{
    ```mlir
    %0 = pd_op.stack [%x, %y] {axis = 1}
        : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x2x3xf32>
    ```
  }];
  let arguments = (ins Variadic<PdOp_Tensor>:$x, PdOp_Int<"0">:$axis);
  let results = (outs PdOp_Tensor:$out);
  let assemblyFormat = [{
    ` ` `[` $x `]` attr-dict `:` functional-type(operands, results)
  }];
}

def PdOp_UnbindOp : PdOp_Op<"unbind", [Composite]> {
  let summary = "Splits a tensor into its slices along a static axis";
  let description = [{
    ```mlir
    %0:2 = pd_op.unbind %x {axis = 1}
        : (tensor<?x2xf32>) -> (tensor<?xf32>, tensor<?xf32>)
    ```
  }];
  let arguments = (ins PdOp_Tensor:$input, PdOp_Int<"0">:$axis);
  let results = (outs Variadic<PdOp_Tensor>:$out);
}

def PdOp_UnstackOp : PdOp_Op<"unstack", [Composite]> {
  let summary = "Splits a tensor into its `num` slices along an axis";
  let description = [{
    The extent of `axis` must be `num`, and may be dynamic.

    ```mlir
    %0:2 = pd_op.unstack %x {num = 2}
        : (tensor<?x3xf32>) -> (tensor<3xf32>, tensor<3xf32>)
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_Int<"0">:$axis, PdOp_IntAttr:$num);
  let results = (outs Variadic<PdOp_Tensor>:$out);
}

#endif // PDOP_DIALECT_PDOP_OPS_STACKING_TD
