//===- ObjectLoader.cpp - From an object file to running code -------------===//

#include "ObjectLoader.h"

#include "llvm/ExecutionEngine/Orc/ExecutionUtils.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h"

#include <dlfcn.h>

using namespace mlir;
namespace orc = llvm::orc;

namespace {
struct LoadedObject {
  /// Why linking failed: a lookup says only which symbols it left undefined.
  std::string linkErrors;
  std::unique_ptr<orc::LLJIT> jit;
  pdrt::EntryPoint entry = nullptr;
};
} // namespace

/// Python loads extensions with RTLD_LOCAL, so the process's global scope has
/// none of our symbols. A lookup through the runtime's handle finds them, and
/// those of libm and libgcc_s. LLVM's own loader would make the runtime global,
/// and its oneDNN could then displace the one that Paddle or PyTorch brings.
static llvm::Expected<llvm::sys::DynamicLibrary> findRuntimeLibrary() {
  Dl_info info;
  if (dladdr(reinterpret_cast<void *>(&pdrtInput), &info) != 0)
    if (void *handle = dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD))
      return llvm::sys::DynamicLibrary(handle);
  return llvm::createStringError("cannot find libpd_runtime in this process");
}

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
  llvm::Expected<llvm::sys::DynamicLibrary> runtime = findRuntimeLibrary();
  if (!runtime)
    return runtime.takeError();
  auto loaded = std::make_shared<LoadedObject>();
  if (llvm::Error error = createBareJit().moveInto(loaded->jit))
    return error;

  orc::LLJIT &jit = *loaded->jit;
  jit.getExecutionSession().setErrorReporter(
      [&errors = loaded->linkErrors](llvm::Error error) {
        errors += toString(std::move(error));
      });
  jit.getMainJITDylib().addGenerator(
      std::make_unique<orc::DynamicLibrarySearchGenerator>(
          *runtime, jit.getDataLayout().getGlobalPrefix()));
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
