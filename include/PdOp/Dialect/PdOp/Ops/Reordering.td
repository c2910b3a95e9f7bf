//===- Reordering.td - Ops that reorder along axes ---------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_REORDERING_TD
#define PDOP_DIALECT_PDOP_OPS_REORDERING_TD

include "PdOp/Dialect/PdOp/Base.td"

def PdOp_FlipOp : PdOp_Op<"flip", [Primitive, PdOp_LayoutRule<["changeLayout"]>]> {
  let summary = "Reverses some axes";
  let description = [{
    ```mlir
    %0 = pd_op.flip %x {axis = [1]} : (tensor<?x2xf32>) -> tensor<?x2xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_IntListAttr:$axis);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_RollOp : PdOp_Op<"roll",
    [Primitive, PdOp_LayoutRule<["canChangeLayout", "changeLayout"]>]> {
  let summary = "Moves elements along some axes, wrapping around";
  let description = [{
    Elements move towards the end by one of `shifts` for each entry of `axis`. With
    no axis, one shift rolls the flattened tensor.

    ```mlir
    %0 = pd_op.roll %x, %shifts {axis = [1, 2]}
        : (tensor<?x8x8xf32>, tensor<2xi64>) -> tensor<?x8x8xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_IndexTensor:$shifts,
    PdOp_IntList<"">:$axis);
  let results = (outs PdOp_Tensor:$out);
}

#endif // PDOP_DIALECT_PDOP_OPS_REORDERING_TD
