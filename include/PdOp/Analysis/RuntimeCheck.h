//===- RuntimeCheck.h - Checks that a running model makes -------*- C++ -*-===//

#ifndef PDOP_ANALYSIS_RUNTIMECHECK_H
#define PDOP_ANALYSIS_RUNTIMECHECK_H

#include "PdOp/Dims/ShapeTable.h"
#include "mlir/IR/Builders.h"

namespace mlir::pdop {

/// Builds a `cf.assert` whose message names the layer that `loc` is in.
void buildRuntimeCheck(OpBuilder &builder, Location loc, Value holds,
                       StringRef message);

/// The same, for `SizeEmitter::emitRequirements`.
void assertRequirement(OpBuilder &builder, const Requirement &requirement,
                       Value holds);

} // namespace mlir::pdop

#endif // PDOP_ANALYSIS_RUNTIMECHECK_H
