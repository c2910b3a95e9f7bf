//===- Import.cpp - Loading a model ---------------------------------------===//

#include "PdOp/Import/Import.h"

#include "Complex.h"
#include "Json.h"
#include "Legacy/Importer.h"
#include "Program.h"
#include "RaggedArrays.h"
#include "ResultTypes.h"
#include "Weights.h"

#include "PdOp/Dialect/PdOp/Dialect.h"
#include "PdOp/Import/FileReader.h"
#include "PdOp/Import/StoredIr.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/ConvertUTF.h"

using namespace mlir;
using namespace mlir::pdop;

static OwningOpRef<ModuleOp> reportLoadError(llvm::Error error,
                                             MLIRContext *context) {
  emitError(UnknownLoc::get(context)) << toString(std::move(error));
  return {};
}

/// Editors and shells on Windows save text with a byte-order mark, or as
/// UTF-16. Makes it plain UTF-8.
static llvm::Error decodeText(std::unique_ptr<llvm::MemoryBuffer> &file) {
  constexpr llvm::StringLiteral utf8Mark = "\xEF\xBB\xBF";
  ArrayRef<char> bytes(file->getBufferStart(), file->getBufferEnd());
  std::string text;
  if (file->getBuffer().starts_with(utf8Mark)) {
    // Blanking the mark keeps byte offsets true.
    text = file->getBuffer();
    text.replace(0, utf8Mark.size(), utf8Mark.size(), ' ');
  } else if (!llvm::hasUTF16ByteOrderMark(bytes)) {
    return llvm::Error::success();
  } else if (!llvm::convertUTF16ToUTF8String(bytes, text)) {
    return makeFileError(file->getBufferIdentifier(),
                         "invalid UTF-16; the file is truncated or damaged");
  }
  file =
      llvm::MemoryBuffer::getMemBufferCopy(text, file->getBufferIdentifier());
  return llvm::Error::success();
}

/// A `.pdmodel` is protobuf, and opens with the tag of its first field.
static bool isLegacyProgram(StringRef contents, StringRef path) {
  return (contents.starts_with("\x0a") && contents.contains('\0')) ||
         (hasLegacyName(path) && !contents.ltrim().starts_with("{"));
}

static LogicalResult importLegacy(StringRef bytes, const ModelFiles &files,
                                  ModuleOp module) {
  StringRef path = files.program.path;
  auto program = legacy::parseDescription(bytes, module.getContext());
  if (!program)
    return emitError(module.getLoc())
           << path << ": " << toString(program.takeError());
  return legacy::Importer(*program, path, module).run(files);
}

static void openInputs(func::FuncOp function) {
  Block &body = function.front();
  for (BlockArgument input : body.getArguments())
    input.setType(dropExtentsOfData(cast<RankedTensorType>(input.getType())));
  function.setFunctionType(function.getFunctionType().clone(
      body.getArgumentTypes(), function.getResultTypes()));
}

static LogicalResult importJson(StringRef text, const ModelFiles &files,
                                ModuleOp module) {
  StringRef path = files.program.path;
  JsonDocument document;
  if (llvm::Error error = document.parse(text))
    return emitError(module.getLoc())
           << path << ": " << toString(std::move(error));
  FailureOr<StoredParameters> parameters =
      importProgram(document, path, module);
  if (failed(parameters))
    return failure();
  if (!parameters->empty())
    if (llvm::Error error = loadWeights(*files.weights, *parameters))
      return emitError(module.getLoc()) << toString(std::move(error));
  if (files.opensInputs)
    openInputs(module.lookupSymbol<func::FuncOp>(kModelFunctionName));
  return success();
}

static OwningOpRef<ModuleOp> importPaddleModel(StringRef contents,
                                               const ModelFiles &files,
                                               MLIRContext *context) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(UnknownLoc::get(context));
  auto import =
      isLegacyProgram(contents, files.program.path) ? importLegacy : importJson;
  if (failed(import(contents, files, *module)))
    return {};
  auto function = module->lookupSymbol<func::FuncOp>(kModelFunctionName);
  if (failed(eraseComplexTensors(function)))
    return {};
  padRaggedArrays(function);
  // A shape rule may read a weight's value.
  if (failed(inferResultTypes(function)) || failed(verify(*module)))
    return {};
  return module;
}

OwningOpRef<ModuleOp> pdop::loadModel(StringRef path, MLIRContext *context) {
  llvm::Expected<ModelFiles> files = findModelFiles(path);
  if (!files)
    return reportLoadError(files.takeError(), context);
  return loadModel(*files, context);
}

OwningOpRef<ModuleOp> pdop::loadModel(const ModelFiles &files,
                                      MLIRContext *context) {
  context->loadDialect<PdOpDialect, func::FuncDialect>();
  auto reader = FileReader::open(files.program, files.getProgramKind());
  if (!reader)
    return reportLoadError(reader.takeError(), context);
  auto buffer = (*reader)->readAll();
  if (!buffer)
    return reportLoadError(buffer.takeError(), context);
  if (llvm::Error error = decodeText(*buffer))
    return reportLoadError(std::move(error), context);

  if (files.weights)
    return importPaddleModel((*buffer)->getBuffer(), files, context);
  return readStoredIr(std::move(*buffer), context);
}
