//===- ErrorCollector.cpp - Diagnostics as text ---------------------------===//

#include "PdOp/Import/ErrorCollector.h"

#include "PdOp/Dialect/PdOp/Dialect.h"
#include "PdOp/Dialect/PdOp/Printable.h"
#include "PdOp/Import/ModelFiles.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::pdop;

/// One fault often shows in every layer, and the first few tell the story.
constexpr size_t kMaxErrorsShown = 5;
constexpr size_t kMaxErrorBytes = 4096;

static std::string describeLocation(Location loc) {
  SmallVector<std::string> parts;
  if (auto file = loc->findInstanceOf<FileLineColLoc>()) {
    std::string part = file.getFilename().str();
    std::string line = std::to_string(file.getLine());
    if (file.getColumn() != 0)
      part += ":" + line + ":" + std::to_string(file.getColumn());
    else if (file.getFilename().strref().ends_with(".json") ||
             hasLegacyName(file.getFilename()))
      part += ", op " + line;
    parts.push_back(std::move(part));
  }
  if (StringRef layer = getLayerName(loc); !layer.empty())
    parts.push_back("layer " + layer.str());
  return llvm::join(parts, ", ");
}

ErrorCollector::ErrorCollector(MLIRContext *context)
    : context(context),
      handler(context->getDiagEngine().registerHandler(
          [this](Diagnostic &diagnostic) { return collect(diagnostic); })),
      printedOps(context->shouldPrintOpOnDiagnostic()) {
  context->printOpOnDiagnostic(false);
}

ErrorCollector::~ErrorCollector() {
  context->printOpOnDiagnostic(printedOps);
  context->getDiagEngine().eraseHandler(handler);
}

LogicalResult ErrorCollector::collect(Diagnostic &diagnostic) {
  if (diagnostic.getSeverity() != DiagnosticSeverity::Error)
    return failure();

  std::string text = describeLocation(diagnostic.getLocation());
  if (!text.empty())
    text += ": ";
  text += diagnostic.str();
  // Names come from the model, and may be of any length.
  if (text.size() > kMaxErrorBytes)
    text.replace(kMaxErrorBytes / 2, text.size() - kMaxErrorBytes, " ... ");
  errors.push_back(makePrintable(text));
  return success();
}

llvm::Error ErrorCollector::takeError() {
  SmallVector<std::string> lines = std::exchange(errors, {});
  if (lines.empty())
    lines.push_back("a step failed without giving a reason");
  if (lines.size() > kMaxErrorsShown) {
    size_t hidden = lines.size() - kMaxErrorsShown;
    lines.truncate(kMaxErrorsShown);
    lines.push_back("and " + std::to_string(hidden) + " more");
  }
  return llvm::createStringError(llvm::join(lines, "\n"));
}
