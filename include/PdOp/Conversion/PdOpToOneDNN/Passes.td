//===- Passes.td - pd_op to oneDNN's primitives ------------*- tablegen -*-===//

#ifndef PDOP_CONVERSION_PDOPTOONEDNN_PASSES_TD
#define PDOP_CONVERSION_PDOPTOONEDNN_PASSES_TD

include "mlir/Pass/PassBase.td"

def ConvertPdOpToOneDNN : Pass<"convert-pd-to-onednn", "::mlir::func::FuncOp"> {
  let summary = "Turn convolutions, matrix products, pooling and arithmetic into oneDNN ops";
  let description = [{
    Converts the `f32` ops that oneDNN computes as Paddle does, and leaves the
    rest for `--convert-pd-to-linalg`. An op in NCHW gets transposes around it.
    A function with nothing to convert is not changed.

    Of the elementwise ops that follow a convolution or product, each as the only use of
    the one before, as many as possible become its bias and post-ops. The second operand
    of a binary op must be a scalar, one value for each channel, or provably of
    the result's shape.

    Any other `add`, `subtract`, `multiply` or `divide` becomes a binary primitive
    at its least rank. An operand is expanded first if oneDNN would broadcast it
    with reference code. Half precision is computed in `f32`.

    Max pooling is not converted, since oneDNN's drops a NaN. Nor is an average if
    its window may lie wholly in the padding or hold over 256 elements, if it may
    divide by neither the window's area nor the number of inputs in it, or if its
    bins are adaptive and unequal. A convolution may sum up to 4,608 terms.
  }];
  let options = [
    Option<"selective", "selective", "bool", "false",
           "Convert only the ops that should run faster than generated code">
  ];
  let dependentDialects = [
    "::mlir::affine::AffineDialect", "::mlir::arith::ArithDialect",
    "::mlir::cf::ControlFlowDialect", "::mlir::pdop::onednn::OneDNNDialect",
    "::mlir::tensor::TensorDialect"
  ];
}

#endif // PDOP_CONVERSION_PDOPTOONEDNN_PASSES_TD
