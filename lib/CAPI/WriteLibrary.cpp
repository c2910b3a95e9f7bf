//===- WriteLibrary.cpp - The work of pd-compile --------------------------===//

#include "Recovery.h"
#include "Settings.h"

#include "PdOp-c/Tools.h"
#include "PdOp/Import/FileReader.h"
#include "PdOp/Linking/ModelLibrary.h"
#include "llvm/Support/FileSystem.h"

using namespace mlir;
using namespace mlir::pdop;

/// The CPU whose code nearly all machines of `target` can run.
static llvm::Expected<TargetCpu> findPortableCpu(StringRef target) {
  llvm::Triple triple(llvm::Triple::normalize(target));
  bool isGnuLinux =
      triple.isOSLinux() &&
      llvm::is_contained({llvm::Triple::GNU, llvm::Triple::UnknownEnvironment},
                         triple.getEnvironment());
  if (isGnuLinux && triple.getArch() == llvm::Triple::x86_64)
    return TargetCpu::get("x86-64-v3");
  if (isGnuLinux && triple.getArch() == llvm::Triple::aarch64)
    return TargetCpu::get("armv8-a");
  return llvm::createStringError(
      "the target must be x86_64-linux-gnu or aarch64-linux-gnu, not '" +
      target + "'");
}

/// Either may be null. A CPU by itself implies its target.
static llvm::Expected<std::string> chooseCpu(const char *target,
                                             const char *name) {
  llvm::Expected<TargetCpu> portable =
      findPortableCpu(target ? target : "x86_64-linux-gnu");
  if (!portable)
    return portable.takeError();
  if (!name)
    return portable->name;
  llvm::Expected<TargetCpu> cpu = TargetCpu::get(name);
  if (!cpu)
    return cpu.takeError();
  if (target && cpu->architecture != portable->architecture)
    return llvm::createStringError("CPU '" + Twine(name) +
                                   "' does not belong to the target " + target);
  return name;
}

static llvm::Error checkSparesModel(StringRef output, const ModelFiles &files) {
  using llvm::sys::fs::equivalent;
  if (equivalent(output, files.program.path) ||
      (files.weights && equivalent(output, files.weights->path)))
    return makeFileError(output, "the output would replace the model's file");
  return llvm::Error::success();
}

pdop_error *pdop_write_library(const char *path, const pdop_options *options,
                               const char *target, const char *runtimes,
                               const char *output) {
  return capi::guardCompiler([&]() -> llvm::Error {
    llvm::Expected<std::string> cpu = chooseCpu(target, options->cpu);
    if (!cpu)
      return cpu.takeError();
    llvm::Expected<ModelFiles> files = findModelFiles(path, std::nullopt);
    if (!files)
      return files.takeError();
    if (llvm::Error error = checkSparesModel(output, *files))
      return error;
    if (llvm::Error error = checkLibraryPath(output))
      return error;

    pdop_options chosen = *options;
    chosen.backend = "linalg";
    chosen.cpu = cpu->c_str();
    chosen.no_cache = true;
    llvm::Expected<CompiledModel> model = capi::compileFiles(*files, chosen);
    return model ? writeLibrary(*model, runtimes, output) : model.takeError();
  });
}
