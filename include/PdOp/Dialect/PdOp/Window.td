//===- Window.td - What ops with sliding windows share -----*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_WINDOW_TD
#define PDOP_DIALECT_PDOP_WINDOW_TD

include "PdOp/Dialect/PdOp/Base.td"

// The `data_format` of an op on volumes, read as the layout that has its channels
// at the same end.
def PdOp_VolumeLayoutAttr : PdOp_OneOfAttr<["NCDHW", "NDHWC"]> {
  let returnType = "::mlir::pdop::Layout";
  let convertFromStorage = [{($_self.getValue() == "NCDHW"
      ? ::mlir::pdop::Layout::NCHW : ::mlir::pdop::Layout::NHWC)}];
  let constBuilderCall = [{$_builder.getStringAttr(
      $0 == ::mlir::pdop::Layout::NCHW ? "NCDHW" : "NDHWC")}];
}

defvar PdOp_VolumeLayout =
    DefaultValuedAttr<PdOp_VolumeLayoutAttr, "::mlir::pdop::Layout::NCHW">;

// A list with `item` for each of `axes` spatial axes, by default.
class PdOp_PerAxis<int axes, string item>
    : PdOp_IntList<!interleave(!listsplat(item, axes), ", ")>;

#endif // PDOP_DIALECT_PDOP_WINDOW_TD
