//===- Printable.h - A model's names in messages ----------------*- C++ -*-===//

#ifndef PDOP_DIALECT_PDOP_PRINTABLE_H
#define PDOP_DIALECT_PDOP_PRINTABLE_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace mlir::pdop {

/// Returns `text` as one line of UTF-8 that cannot drive a terminal. White
/// space becomes a space, and each byte of anything else unprintable reads
/// `\x1b`.
std::string makePrintable(llvm::StringRef text);

/// Likewise, but keeps the line breaks.
std::string makeLinesPrintable(llvm::StringRef text);

} // namespace mlir::pdop

#endif // PDOP_DIALECT_PDOP_PRINTABLE_H
