//===- ImportFuzzer.cpp - Fuzzing the readers of Paddle's files -----------===//
//
// An input is a program, a null byte, and the weights, or else a whole legacy
// program without weights. It must either be refused with a reason, or become
// IR that can be printed and read again.
//
//===----------------------------------------------------------------------===//

#include "LibFuzzer.h"
#include "ProgramMutator.h"

#include "PdOp/Dialect/PdOp/Dialect.h"
#include "PdOp/Import/ErrorCollector.h"
#include "PdOp/Import/Import.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace mlir;
using namespace mlir::pdop;

/// A context is slow to make and never frees anything, so it serves many inputs
/// and is then replaced.
static MLIRContext &getSharedContext() {
  constexpr unsigned kInputsPerContext = 1000;
  static std::unique_ptr<MLIRContext> context;
  static unsigned uses = 0;
  if (uses++ % kInputsPerContext == 0) {
    context = std::make_unique<MLIRContext>(MLIRContext::Threading::DISABLED);
    context->loadDialect<PdOpDialect>();
  }
  return *context;
}

static void checkRefusal(const std::string &reason) {
  auto isControl = [](char c) {
    return llvm::isASCII(c) && !llvm::isPrint(c) && c != '\n';
  };
  if (!llvm::json::isUTF8(reason) || llvm::any_of(reason, isControl) ||
      StringRef(reason).contains("without giving a reason"))
    llvm::report_fatal_error("a bad error message: " + Twine(reason));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  StringRef input = llvm::toStringRef(ArrayRef(data, size));
  auto [program, weights] = input.starts_with("\x0a")
                                ? std::pair(input, StringRef())
                                : input.split('\0');
  MLIRContext &context = getSharedContext();
  ErrorCollector errors(&context);
  OwningOpRef<ModuleOp> module =
      loadModel(ModelFiles{{"program", program}, ModelFile{"weights", weights}},
                &context);
  if (!module) {
    checkRefusal(toString(errors.takeError()));
    return 0;
  }

  std::string text;
  llvm::raw_string_ostream stream(text);
  module->print(stream, OpPrintingFlags().enableDebugInfo().assumeVerified());
  if (!parseSourceString<ModuleOp>(
          text, ParserConfig(&context, /*verifyAfterParse=*/false)))
    llvm::report_fatal_error("the IR cannot be read again: " +
                             Twine(toString(errors.takeError())));
  return 0;
}

/// Returns the size of what it wrote to `out`, or 0 if it could not.
static size_t mutateProgramOf(StringRef input, StringRef donor, uint8_t *out,
                              size_t maxSize, unsigned seed) {
  auto [program, weights] = input.split('\0');
  std::optional<std::string> mutant =
      mutateProgram(program, donor.split('\0').first, getSharedContext(), seed);
  if (!mutant || mutant->size() + 1 + weights.size() > maxSize)
    return 0;
  *mutant += '\0';
  *mutant += weights;
  llvm::copy(*mutant, out);
  return mutant->size();
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t maxSize,
                               unsigned seed) {
  // Changing bytes mostly breaks the JSON, so it gets one turn in sixteen, and
  // another for the weights alone.
  StringRef input = llvm::toStringRef(ArrayRef(data, size));
  size_t start = size - input.split('\0').second.size();
  if (seed % 16 == 1 && start < size)
    return start +
           LLVMFuzzerMutate(data + start, size - start, maxSize - start);
  if (seed % 16 != 0)
    if (size_t mutated = mutateProgramOf(input, input, data, maxSize, seed))
      return mutated;
  return LLVMFuzzerMutate(data, size, maxSize);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size,
                                 const uint8_t *donor, size_t donorSize,
                                 uint8_t *out, size_t maxSize, unsigned seed) {
  return mutateProgramOf(llvm::toStringRef(ArrayRef(data, size)),
                         llvm::toStringRef(ArrayRef(donor, donorSize)), out,
                         maxSize, seed);
}
