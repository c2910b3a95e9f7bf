//===- ObjectLoader.cpp - From an object file to running code -------------===//

#include "PdOp/Execution/ObjectLoader.h"

#include "RuntimeSymbols.h"

#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h"

using namespace mlir;
namespace orc = llvm::orc;

namespace {
struct LoadedObject {
  /// Why linking failed: a lookup says only which symbols it left undefined.
  std::string linkErrors;
  std::unique_ptr<orc::LLJIT> jit;
  pdrt::EntryPoint entry = nullptr;
};

struct RuntimeDefinitions : orc::DefinitionGenerator {
  llvm::Error tryToGenerate(orc::LookupState &, orc::LookupKind,
                            orc::JITDylib &library, orc::JITDylibLookupFlags,
                            const orc::SymbolLookupSet &wanted) override {
    orc::SymbolMap found;
    for (const auto &[name, flags] : wanted)
      if (void *address = pdop::findRuntimeSymbol(*name))
        found[name] = {orc::ExecutorAddr::fromPtr(address),
                       llvm::JITSymbolFlags::Exported};
    if (found.empty())
      return llvm::Error::success();
    return library.define(orc::absoluteSymbols(std::move(found)));
  }
};
} // namespace

/// Compiled code has no initialisers and nothing unwinds through it, so the JIT
/// goes without the support for those, which looks in the global scope.
static llvm::Expected<std::unique_ptr<orc::LLJIT>> createBareJit() {
  return orc::LLJITBuilder()
      .setLinkProcessSymbolsByDefault(false)
      .setPlatformSetUp(orc::setUpInactivePlatform)
      .setObjectLinkingLayerCreator(
          [](orc::ExecutionSession &session, const llvm::Triple &) {
            return std::make_unique<orc::ObjectLinkingLayer>(session);
          })
      .create();
}

llvm::Expected<std::shared_ptr<const pdrt::EntryPoint>>
pdop::loadObjects(const ObjectFiles &objects, llvm::StringRef entrySymbol) {
  auto loaded = std::make_shared<LoadedObject>();
  if (llvm::Error error = createBareJit().moveInto(loaded->jit))
    return error;

  orc::LLJIT &jit = *loaded->jit;
  jit.getExecutionSession().setErrorReporter(
      [&errors = loaded->linkErrors](llvm::Error error) {
        errors += toString(std::move(error));
      });
  jit.getMainJITDylib().addGenerator(std::make_unique<RuntimeDefinitions>());
  for (const std::unique_ptr<llvm::MemoryBuffer> &object : objects)
    if (llvm::Error error = jit.addObjectFile(
            llvm::MemoryBuffer::getMemBufferCopy(object->getBuffer())))
      return error;

  llvm::Expected<orc::ExecutorAddr> address = jit.lookup(entrySymbol);
  if (!address) {
    std::string reason = toString(address.takeError());
    return llvm::createStringError(
        "cannot load the compiled code: " +
        (loaded->linkErrors.empty() ? reason : loaded->linkErrors));
  }
  loaded->entry = address->toPtr<pdrt::EntryPoint>();
  return std::shared_ptr<const pdrt::EntryPoint>(loaded, &loaded->entry);
}
