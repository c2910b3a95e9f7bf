//===- CallLowering.h - Functions that use the runtime ----------*- C++ -*-===//

#ifndef PDOP_LIB_CONVERSION_RTTOLLVM_CALLLOWERING_H
#define PDOP_LIB_CONVERSION_RTTOLLVM_CALLLOWERING_H

#include "SlotBuilder.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::pdop {

/// The items of `rt::kWeightsAttrName`, with their positions.
using WeightTable = llvm::MapVector<Attribute, int64_t>;

/// Gives a kernel the signature of `pdrt::Kernel`.
void lowerKernelSignature(SlotBuilder &builder, func::FuncOp kernel);

/// Makes `function` a `pdrt::BandFunction`.
void lowerBandFunction(SlotBuilder &builder, func::FuncOp function);

/// Lowers the `rt` ops and assertions of `function`. With `weights`, it becomes
/// a `pdrt::EntryPoint` and adds its weights to that list; without, it starts a
/// call of its own and embeds them.
LogicalResult lowerRuntimeCalls(SlotBuilder &builder, func::FuncOp function,
                                WeightTable *weights);

} // namespace mlir::pdop

#endif // PDOP_LIB_CONVERSION_RTTOLLVM_CALLLOWERING_H
