//===- DataObject.h - Bytes as an object file -------------------*- C++ -*-===//

#ifndef PDOP_LIB_LINKING_DATAOBJECT_H
#define PDOP_LIB_LINKING_DATAOBJECT_H

#include "llvm/Support/raw_ostream.h"
#include "llvm/TargetParser/Triple.h"

namespace mlir::pdop {

/// Writes an object whose one read-only section holds `data`, aligned as the
/// runtime's buffers are. LLVM's own writer would hold several copies of it.
void writeDataObject(llvm::raw_ostream &stream,
                     llvm::Triple::ArchType architecture,
                     llvm::StringRef section, llvm::StringRef data);

} // namespace mlir::pdop

#endif // PDOP_LIB_LINKING_DATAOBJECT_H
