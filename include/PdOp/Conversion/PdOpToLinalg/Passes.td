//===- Passes.td - pd_op to linalg -------------------------*- tablegen -*-===//

#ifndef PDOP_CONVERSION_PDOPTOLINALG_PASSES_TD
#define PDOP_CONVERSION_PDOPTOLINALG_PASSES_TD

include "mlir/Pass/PassBase.td"

def ConvertPdOpToLinalg : Pass<"convert-pd-to-linalg", "::mlir::func::FuncOp"> {
  let summary = "Lower pd_op to linalg and other upstream dialects";
  let description = [{
    Decomposes what is composite, and converts each primitive to `linalg` and `tensor`
    ops on tensors. Convolutions, matrix products, pooling, transposes, fills and
    reductions become named ops wherever upstream has one. Sorts, scans, scatters and
    suppression become `scf` loops that fill a `memref`. The result is plain upstream IR.

    Sizes are computed from the symbolic shapes, at the top of the function where
    they follow from the inputs' shapes. A `cf.assert` checks each constraint that
    the analysis could not prove. Half-precision ops compute in `f32`.

    `for-kernels` is for PdOp's own code generator, and changes three things.

    - An op stays a `linalg.generic` if its named form would need a reshape or a copy,
      which would hide it from its neighbours, or would treat a NaN otherwise than Paddle.
    - Ops get the attributes `kernel.label` and `kernel.inexact`.
    - A random op without a seed draws its key from PdOp's runtime. It is an error otherwise.
  }];
  let options = [
    Option<"forKernels", "for-kernels", "bool", "false",
           "Convert for PdOp's own code generator">
  ];
}

#endif // PDOP_CONVERSION_PDOPTOLINALG_PASSES_TD
