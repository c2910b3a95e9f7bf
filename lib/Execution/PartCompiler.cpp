//===- PartCompiler.cpp - Compiling parts on every core -------------------===//

#include "PartCompiler.h"

#include "ObjectEmitter.h"
#include "PrivateModule.h"

#include "PdOp/Conversion/RtToLLVM/RtToLLVM.h"
#include "PdOp/Execution/FatalErrors.h"
#include "PdOp/Import/ErrorCollector.h"
#include "PdOp/Runtime/Host.h"
#include "mlir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/Module.h"

#include <atomic>

using namespace mlir;
using namespace mlir::pdop;

static llvm::Expected<std::unique_ptr<llvm::Module>>
translatePart(StringRef bytecode, StringRef cpu, llvm::LLVMContext &context) {
  llvm::Expected<PrivateModule> part = PrivateModule::readTrusted(bytecode);
  if (!part)
    return part.takeError();
  ModuleOp module = part->get();
  ErrorCollector errors(module.getContext());
  PassManager passes(module.getContext());
  // LLVM verifies the translation.
  passes.enableVerifier(false);
  passes.addPass(createReconcileUnrealizedCastsPass());
  if (failed(lowerUpstreamOps(module, cpu)) || failed(passes.run(module)))
    return errors.takeError();
  if (auto translation = translateModuleToLLVMIR(module, context, "part"))
    return translation;
  return errors.takeError();
}

static llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
compilePart(StringRef bytecode, StringRef cpu) {
  llvm::Expected<TargetCpu> target = TargetCpu::get(cpu);
  if (!target)
    return target.takeError();
  llvm::LLVMContext context;
  context.setDiscardValueNames(true);
  auto module = translatePart(bytecode, cpu, context);
  if (!module)
    return module.takeError();
  return emitObject(**module, *target);
}

struct PartCompiler::Queue {
  void abandon() { next = parts.size(); }

  void drain() {
    for (size_t i = next++; i < parts.size(); i = next++) {
      if (llvm::Error error = runRecoverably([&] {
            return compilePart(std::exchange(parts[i], {}), cpu)
                .moveInto(objects[i]);
          })) {
        errors[i] = toString(std::move(error));
        abandon();
      }
    }
  }

  std::vector<std::string> parts;
  std::string cpu;
  std::atomic<size_t> next = 0;
  ObjectFiles objects;
  std::vector<std::string> errors;
};

PartCompiler::PartCompiler(std::vector<std::string> parts, StringRef cpu)
    : queue(std::make_shared<Queue>()) {
  // More would take memory, and only wait for the largest part.
  constexpr size_t kMostThreads = 8;
  size_t threads = std::min({parts.size(), kMostThreads,
                             static_cast<size_t>(pdrt::countUsableCpus())});
  queue->objects.resize(parts.size());
  queue->errors.resize(parts.size());
  queue->parts = std::move(parts);
  queue->cpu = cpu;
  while (helpers.size() + 1 < threads)
    helpers.push_back(std::async(std::launch::async | std::launch::deferred,
                                 [queue = queue] { queue->drain(); }));
}

PartCompiler::~PartCompiler() { queue->abandon(); }

llvm::Expected<ObjectFiles> PartCompiler::finish() {
  queue->drain();
  for (std::future<void> &helper : helpers)
    helper.get();
  for (const std::string &error : queue->errors)
    if (!error.empty())
      return llvm::createStringError(error);
  return std::move(queue->objects);
}
