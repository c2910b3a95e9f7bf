//===- ErrorCollector.h - Diagnostics as text -------------------*- C++ -*-===//

#ifndef PDOP_IMPORT_ERRORCOLLECTOR_H
#define PDOP_IMPORT_ERRORCOLLECTOR_H

#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/Error.h"

#include <string>

namespace mlir::pdop {

/// While it lives, gathers a context's errors as text for a model's user: one
/// line each, which names the file, op and layer, and holds no IR.
class ErrorCollector {
public:
  explicit ErrorCollector(MLIRContext *context);
  ~ErrorCollector();
  ErrorCollector(const ErrorCollector &) = delete;
  ErrorCollector &operator=(const ErrorCollector &) = delete;

  /// Explains a failure by the errors gathered so far. Never returns success.
  llvm::Error takeError();

private:
  LogicalResult collect(Diagnostic &diagnostic);

  MLIRContext *context;
  DiagnosticEngine::HandlerID handler;
  bool printedOps;
  SmallVector<std::string> errors;
};

} // namespace mlir::pdop

#endif // PDOP_IMPORT_ERRORCOLLECTOR_H
