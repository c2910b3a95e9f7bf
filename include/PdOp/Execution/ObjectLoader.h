//===- ObjectLoader.h - From an object file to running code -----*- C++ -*-===//

#ifndef PDOP_EXECUTION_OBJECTLOADER_H
#define PDOP_EXECUTION_OBJECTLOADER_H

#include "PdOp/Execution/CompiledModel.h"
#include "PdOp/Runtime/Abi.h"

namespace mlir::pdop {

/// Links `objects` into this process, against the runtime and the C library.
/// The code stays mapped as long as the pointer lives.
llvm::Expected<std::shared_ptr<const pdrt::EntryPoint>>
loadObjects(const ObjectFiles &objects, llvm::StringRef entrySymbol);

} // namespace mlir::pdop

#endif // PDOP_EXECUTION_OBJECTLOADER_H
