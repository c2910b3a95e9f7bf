//===- StoredIr.h - Reading MLIR text and bytecode --------------*- C++ -*-===//

#ifndef PDOP_IMPORT_STOREDIR_H
#define PDOP_IMPORT_STOREDIR_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::pdop {

/// Parses and verifies a module, within the limits. Returns null after emitting
/// a diagnostic.
OwningOpRef<ModuleOp> readStoredIr(std::unique_ptr<llvm::MemoryBuffer> buffer,
                                   MLIRContext *context);

} // namespace mlir::pdop

#endif // PDOP_IMPORT_STOREDIR_H
