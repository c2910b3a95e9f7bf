//===- Repetition.td - Ops that repeat elements ------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_REPETITION_TD
#define PDOP_DIALECT_PDOP_OPS_REPETITION_TD

include "PdOp/Dialect/PdOp/Base.td"

def PdOp_TileOp : PdOp_Op<"tile", [Primitive, PdOp_LayoutRule<["changeLayout"]>]> {
  let summary = "Repeats a whole tensor along each axis";
  let description = [{
    The shorter of `x`'s shape and `repeat_times` gets leading ones.

    ```mlir
    %0 = pd_op.tile %x, %times : (tensor<3xf32>, tensor<2xi64>) -> tensor<?x?xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_IndexTensor:$repeat_times);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_RepeatInterleaveOp : PdOp_Op<"repeat_interleave",
    [Primitive, PdOp_LayoutRule<["changeLayout"]>]> {
  let summary = "Repeats each slice along an axis";
  let description = [{
    `output_size` is the resulting extent, or -1.

    ```mlir
    %0 = pd_op.repeat_interleave %x {repeats = 2, axis = 1}
        : (tensor<?x3xf32>) -> tensor<?x6xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_IntAttr:$repeats, PdOp_IntAttr:$axis,
    PdOp_Int<"-1">:$output_size);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_RepeatInterleaveWithTensorIndexOp
    : PdOp_Op<"repeat_interleave_with_tensor_index", [Primitive, PdOp_LayoutRule<["changeLayout"]>]> {
  let summary = "Repeats each slice along an axis its own number of times";
  let description = [{
    `output_size`, if it is positive, must be the sum of `repeats`.

    ```mlir
    %0 = pd_op.repeat_interleave_with_tensor_index %x, %repeats {axis = 0}
        : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<?x3xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_IndexTensor:$repeats, PdOp_IntAttr:$axis,
    PdOp_Int<"-1">:$output_size);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_ExpandAsOp : PdOp_Op<"expand_as", [Composite]> {
  let summary = "Broadcasts to another tensor's shape";
  let description = [{
    Without `y`, the shape is `target_shape`.

    ```mlir
    %0 = pd_op.expand_as %x, %y : (tensor<3xf32>, tensor<?x3xi64>) -> tensor<?x3xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, Optional<PdOp_Tensor>:$y,
    PdOp_IntList<"">:$target_shape);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_BroadcastTensorsOp : PdOp_Op<"broadcast_tensors", [Composite]> {
  let summary = "Broadcasts tensors against each other";
  let description = [{
    ```mlir
    %0:2 = pd_op.broadcast_tensors [%x, %y]
        : (tensor<?x1xi64>, tensor<3xi64>) -> (tensor<?x3xi64>, tensor<?x3xi64>)
    ```
  }];
  let arguments = (ins Variadic<PdOp_Tensor>:$input);
  let results = (outs Variadic<PdOp_Tensor>:$out);
  let assemblyFormat = [{
    ` ` `[` $input `]` attr-dict `:` functional-type(operands, results)
  }];
}

#endif // PDOP_DIALECT_PDOP_OPS_REPETITION_TD
