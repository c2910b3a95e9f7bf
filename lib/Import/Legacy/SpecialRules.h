//===- SpecialRules.h - Ops that need more than a table ---------*- C++ -*-===//

#ifndef PDOP_LIB_IMPORT_LEGACY_SPECIALRULES_H
#define PDOP_LIB_IMPORT_LEGACY_SPECIALRULES_H

#include "Legacy/Rules.h"

namespace mlir::pdop::legacy {

void translateAssignValue(Translation &op, const Rule &rule);
void translateCloseness(Translation &op, const Rule &rule);
void translateEinsum(Translation &op, const Rule &rule);
void translateEye(Translation &op, const Rule &rule);
void translateFillConstant(Translation &op, const Rule &rule);
void translateHardShrink(Translation &op, const Rule &rule);
void translateInterpolation(Translation &op, const Rule &rule);
void translateMatmul(Translation &op, const Rule &rule);
void translateRange(Translation &op, const Rule &rule);
void translateReduction(Translation &op, const Rule &rule);
void translateRepeatInterleave(Translation &op, const Rule &rule);
void translateRound(Translation &op, const Rule &rule);
void translateSetValue(Translation &op, const Rule &rule);
void translateSplit(Translation &op, const Rule &rule);
void translateStridedSlice(Translation &op, const Rule &rule);
void translateTriangle(Translation &op, const Rule &rule);

// Paddle 3 has no counterpart of these.
void translateAffineChannel(Translation &op, const Rule &rule);
void translateChannelDequantization(Translation &op, const Rule &rule);
void translateChannelQuantization(Translation &op, const Rule &rule);
void translateDequantization(Translation &op, const Rule &rule);
void translateFlatten2(Translation &op, const Rule &rule);
void translateLocalResponseNorm(Translation &op, const Rule &rule);
void translateMul(Translation &op, const Rule &rule);
void translateOldInterpolation(Translation &op, const Rule &rule);
void translatePad2d(Translation &op, const Rule &rule);

} // namespace mlir::pdop::legacy

#endif // PDOP_LIB_IMPORT_LEGACY_SPECIALRULES_H
