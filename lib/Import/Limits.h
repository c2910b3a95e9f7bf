//===- Limits.h - How large a model may be ----------------------*- C++ -*-===//
//
// Each limit is far above any real model, and keeps a file from exhausting the
// stack, the memory or the user's patience. docs/importing.md lists them.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_LIB_IMPORT_LIMITS_H
#define PDOP_LIB_IMPORT_LIMITS_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::pdop {

constexpr uint64_t kMaxProgramGibibytes = 1;
constexpr uint64_t kMaxStoredIrGibibytes = 16;
constexpr uint64_t kMaxWeightsGibibytes = 64;

/// Of JSON, and of brackets, regions, calls, attributes and types in IR. Each
/// level of control flow in a program takes six levels of JSON.
constexpr size_t kNestingLimit = 256;

/// Paddle itself stops at rank 9.
constexpr size_t kMaxImportedRank = 16;

/// Of all a model's ops together, with lists spelled out and calls inlined.
constexpr size_t kMaxOpsAndOperands = 1 << 22;

/// Checks IR that is not verified yet against the limits, and emits an error
/// for the first that it exceeds.
LogicalResult checkLimits(ModuleOp module, Location file);

} // namespace mlir::pdop

#endif // PDOP_LIB_IMPORT_LIMITS_H
