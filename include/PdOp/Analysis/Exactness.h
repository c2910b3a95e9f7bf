//===- Exactness.h - Which sums can be exact --------------------*- C++ -*-===//
//
// Paddle computes counts, masks and sizes exactly, and models compare and round
// them. So arithmetic may be rearranged only around a sum that rounds anyway,
// in an order that Paddle does not define.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_ANALYSIS_EXACTNESS_H
#define PDOP_ANALYSIS_EXACTNESS_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

namespace mlir::pdop {

/// Training shrinks the weights of an unused channel to less than this.
constexpr double kDeadWeight = 0x1p-40;

/// Whether the sums of `op` round even for inputs such as masks and counts. Its
/// weights must be constants, and each channel that is alive must have several,
/// which are not small multiples of one power of two.
bool hasInexactSums(LinearOpInterface op);

} // namespace mlir::pdop

#endif // PDOP_ANALYSIS_EXACTNESS_H
