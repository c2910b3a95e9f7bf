//===- Framing.td - Signals and their overlapping frames ---*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_FRAMING_TD
#define PDOP_DIALECT_PDOP_OPS_FRAMING_TD

include "PdOp/Dialect/PdOp/Base.td"

def PdOp_FrameOp : PdOp_Op<"frame", [Primitive]> {
  let summary = "Cuts a signal into frames that start `hop_length` apart";
  let description = [{
    `axis` is 0 or -1. The frames take the place of the signal's axis, and the points of
    each frame lie along a new axis on its inner side.

    ```mlir
    %0 = pd_op.frame %x {frame_length = 16, hop_length = 4}
        : (tensor<?x64xf32>) -> tensor<?x16x13xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_IntAttr:$frame_length,
    PdOp_IntAttr:$hop_length, PdOp_Int<"-1">:$axis);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_OverlapAddOp : PdOp_Op<"overlap_add", [Primitive, PdOp_Misdeclared]> {
  let summary = "Adds frames that start `hop_length` apart into one signal";
  let description = [{
    `x` is laid out like the result of `frame`.

    ```mlir
    %0 = pd_op.overlap_add %x {hop_length = 4} : (tensor<?x16x13xf32>) -> tensor<?x64xf32>
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$x, PdOp_IntAttr:$hop_length,
    PdOp_Int<"-1">:$axis);
  let results = (outs PdOp_NumberTensor:$out);
}

#endif // PDOP_DIALECT_PDOP_OPS_FRAMING_TD
