//===- Passes.td - pd_op to linalg -------------------------*- tablegen -*-===//

#ifndef PDOP_CONVERSION_PDOPTOLINALG_PASSES_TD
#define PDOP_CONVERSION_PDOPTOLINALG_PASSES_TD

include "mlir/Pass/PassBase.td"

def ConvertPdOpToLinalg : Pass<"convert-pd-to-linalg", "::mlir::func::FuncOp"> {
  let summary = "Lower pd_op to linalg and other upstream dialects";
  let description = [{
    Decomposes what is composite, and lowers each primitive to `linalg` and
    `tensor` ops on tensors. Sorts, scans, scatters and suppression become `scf`
    loops that fill a `memref`. The result is plain upstream IR.

    Sizes are computed from the symbolic shapes, at the top of the function where
    they follow from the inputs' shapes. A `cf.assert` checks each constraint that
    the analysis could not prove. Half-precision ops compute in `f32`.
  }];
  let dependentDialects = [
    "::mlir::affine::AffineDialect", "::mlir::arith::ArithDialect",
    "::mlir::cf::ControlFlowDialect", "::mlir::linalg::LinalgDialect",
    "::mlir::math::MathDialect", "::mlir::scf::SCFDialect",
    "::mlir::tensor::TensorDialect", "::mlir::memref::MemRefDialect",
    "::mlir::bufferization::BufferizationDialect", "::mlir::pdop::rt::RtDialect"
  ];
}

#endif // PDOP_CONVERSION_PDOPTOLINALG_PASSES_TD
