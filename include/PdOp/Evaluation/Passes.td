//===- Passes.td - Computing at compile time ---------------*- tablegen -*-===//

#ifndef PDOP_EVALUATION_PASSES_TD
#define PDOP_EVALUATION_PASSES_TD

include "mlir/Pass/PassBase.td"

def FoldConstants : Pass<"pd-fold-constants", "::mlir::func::FuncOp"> {
  let summary = "Compute whatever depends on constants alone";
  let description = [{
    Lowers each connected group of such ops to linalg, interprets that, and puts the
    results in its place. Every op that has a lowering can therefore be folded.

    Some are left for run time. These are random ops, a last op that only repeats its
    operands into a large tensor, and any op that would make a tensor of more than
    2^22 elements from much smaller ones. So is a whole group that fails a check,
    holds over 1 GiB at once, or takes more than `max-steps`.
  }];
  let options = [
    Option<"maxSteps", "max-steps", "int64_t", "int64_t{1} << 28",
           "The scalar operations that one group may take">
  ];
}

#endif // PDOP_EVALUATION_PASSES_TD
