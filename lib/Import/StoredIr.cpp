//===- StoredIr.cpp - Reading MLIR text and bytecode ----------------------===//
//
// Both of MLIR's readers recurse without a bound, so each is given one here.
//
//===----------------------------------------------------------------------===//

#include "PdOp/Import/StoredIr.h"

#include "Limits.h"

#include "mlir/Bytecode/BytecodeImplementation.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::pdop;

/// The parser recurses for each operator of an affine expression.
constexpr size_t kMaxAffineOperators = 1024;

/// Drops the rest of a string literal. Weights are long ones.
static StringRef skipStringLiteral(StringRef text) {
  while (true) {
    size_t quote = text.find('"');
    if (quote == StringRef::npos)
      return {};
    size_t backslashes = quote - text.take_front(quote).rtrim('\\').size();
    text = text.drop_front(quote + 1);
    if (backslashes % 2 == 0)
      return text;
  }
}

/// Returns how many brackets the text leaves open.
static FailureOr<size_t> checkTextNesting(StringRef text, Location file) {
  size_t depth = 0;
  size_t operators = 0;
  for (StringRef rest = text; !rest.empty();) {
    // Neither an arrow nor a comparison in an integer set is a bracket.
    if (rest.consume_front("->") || rest.consume_front(">=") ||
        rest.consume_front("<="))
      continue;
    if (rest.consume_front("//")) {
      rest = rest.drop_until([](char c) { return c == '\n' || c == '\r'; });
      continue;
    }
    char c = rest.front();
    rest = rest.drop_front();
    if (c == '"')
      rest = skipStringLiteral(rest);
    else if (StringRef("([{<").contains(c))
      ++depth;
    else if (StringRef(")]}>").contains(c))
      depth -= depth > 0 ? 1 : 0;
    else if (StringRef(",:=").contains(c))
      operators = 0;
    else if (StringRef("+-*").contains(c) || rest.starts_with("mod") ||
             rest.starts_with("div"))
      ++operators;

    size_t offset = text.size() - rest.size() - 1;
    if (depth >= kNestingLimit)
      return emitError(file)
             << "brackets nest " << kNestingLimit << " levels deep at byte "
             << offset << ", which is over the limit";
    if (operators > kMaxAffineOperators)
      return emitError(file)
             << "an expression at byte " << offset << " is over the limit of "
             << kMaxAffineOperators << " operators";
  }
  return depth;
}

static OwningOpRef<ModuleOp> parseText(const llvm::SourceMgr &sources,
                                       const ParserConfig &config,
                                       Location file) {
  FailureOr<size_t> unclosed = checkTextNesting(
      sources.getMemoryBuffer(sources.getMainFileID())->getBuffer(), file);
  if (failed(unclosed))
    return {};
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(sources, config);
  if (!module && *unclosed > 0)
    emitError(file, "the file ends with a bracket open; is it truncated?");
  return module;
}

static OwningOpRef<ModuleOp> parseBytecode(const llvm::SourceMgr &sources,
                                           const ParserConfig &config,
                                           Location file) {
  // Does what the reader would do, but counts the levels. In a damaged file, an
  // attribute may even contain itself.
  size_t depth = 0;
  auto readEntry = [&](DialectBytecodeReader &reader, StringRef dialect,
                       auto &entry) -> LogicalResult {
    llvm::SaveAndRestore nested(depth, depth + 1);
    if (depth >= kNestingLimit)
      return emitError(file)
             << "attributes, locations or types nest " << kNestingLimit
             << " levels deep, which is over the limit";
    const auto *interface = dyn_cast_if_present<BytecodeDialectInterface>(
        config.getContext()->getLoadedDialect(dialect));
    if (!interface)
      return success();
    if constexpr (std::is_same_v<decltype(entry), Type &>)
      entry = interface->readType(reader);
    else
      entry = interface->readAttribute(reader);
    return success(entry != nullptr);
  };
  BytecodeReaderConfig &callbacks = config.getBytecodeReaderConfig();
  callbacks.attachAttributeCallback(decltype(readEntry)(readEntry));
  callbacks.attachTypeCallback(decltype(readEntry)(readEntry));

  // The reader has no word for a file that ends early.
  bool endsEarly = false;
  ScopedDiagnosticHandler watch(config.getContext(), [&](Diagnostic &error) {
    std::string text = error.str();
    endsEarly |= StringRef(text).starts_with("attempting to parse") ||
                 StringRef(text).starts_with("missing data") ||
                 StringRef(text).starts_with("malformed null-terminated");
    return failure();
  });
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(sources, config);
  if (!module && endsEarly)
    emitError(file, "the file is truncated or damaged");
  return module;
}

OwningOpRef<ModuleOp>
pdop::readStoredIr(std::unique_ptr<llvm::MemoryBuffer> buffer,
                   MLIRContext *context) {
  Location file =
      FileLineColLoc::get(context, buffer->getBufferIdentifier(), 0, 0);
  auto parse = isBytecode(*buffer) ? parseBytecode : parseText;
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(std::move(buffer), llvm::SMLoc());
  OwningOpRef<ModuleOp> module =
      parse(sources, ParserConfig(context, /*verifyAfterParse=*/false), file);
  if (!module || failed(checkLimits(*module, file)) || failed(verify(*module)))
    return {};
  return module;
}
