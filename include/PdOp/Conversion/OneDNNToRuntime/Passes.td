//===- Passes.td - oneDNN ops to runtime calls -------------*- tablegen -*-===//

#ifndef PDOP_CONVERSION_ONEDNNTORUNTIME_PASSES_TD
#define PDOP_CONVERSION_ONEDNNTORUNTIME_PASSES_TD

include "mlir/Pass/PassBase.td"

def ConvertOneDNNToRuntime : Pass<"convert-onednn-to-runtime"> {
  let summary = "Turn oneDNN ops on buffers into calls to the runtime";
  let description = [{
    Replaces each op of the `onednn` dialect with an `rt.invoke`, whose constants
    encode the op's attributes as `PdOp/Runtime/OneDNNAbi.h` lays out. An op with
    no `label` is labelled with its name. An op on tensors is an error.
  }];
  let dependentDialects = ["::mlir::pdop::rt::RtDialect"];
}

#endif // PDOP_CONVERSION_ONEDNNTORUNTIME_PASSES_TD
