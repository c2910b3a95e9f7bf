//===- ObjectEmitter.cpp - From LLVM IR to an object file -----------------===//

#include "ObjectEmitter.h"

#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Scalar/LoopPassManager.h"
#include "llvm/Transforms/Scalar/LoopStrengthReduce.h"

using namespace mlir;
using namespace mlir::pdop;

namespace {
/// Without a handler, LLVM prints an error and ends the process.
struct BackendErrorHandler : llvm::DiagnosticHandler {
  bool handleDiagnostics(const llvm::DiagnosticInfo &diagnostic) override {
    if (diagnostic.getSeverity() == llvm::DS_Error && firstError.empty()) {
      llvm::raw_string_ostream stream(firstError);
      llvm::DiagnosticPrinterRawOStream printer(stream);
      diagnostic.print(printer);
    }
    return true;
  }

  std::string firstError;
};

/// Turns a loop's addresses into pointers that advance, unless it stores a
/// whole tile. Such a loop has so many that this would take longer than any
/// other pass, and it gains nothing.
struct ReduceShortLoops : llvm::PassInfoMixin<ReduceShortLoops> {
  static llvm::PreservedAnalyses run(llvm::Loop &loop,
                                     llvm::LoopAnalysisManager &analyses,
                                     llvm::LoopStandardAnalysisResults &results,
                                     llvm::LPMUpdater &updater) {
    constexpr int64_t kMostStores = 8;
    int64_t stores = 0;
    for (const llvm::BasicBlock *block : loop.blocks())
      stores += llvm::count_if(*block, llvm::IsaPred<llvm::StoreInst>);
    if (!loop.isInnermost() || stores > kMostStores)
      return llvm::PreservedAnalyses::all();
    return llvm::LoopStrengthReducePass().run(loop, analyses, results, updater);
  }
};

/// Leaves out the pass that `ReduceShortLoops` replaces.
struct BackendPasses : llvm::legacy::PassManager {
  void add(llvm::Pass *pass) override {
    std::unique_ptr<llvm::Pass> owner(pass);
    if (pass->getPassName() != "Loop Strength Reduction")
      PassManager::add(owner.release());
  }
};

enum class Effort : uint8_t { Least, Usual };
} // namespace

static void optimizeModule(llvm::Module &module, llvm::TargetMachine &machine,
                           Effort effort) {
  // Kernels arrive vectorised and unrolled, so LLVM's usual pipeline would only
  // take time. They need their addresses split, into a constant and then into
  // what a loop changes, and the rest hoisted.
  constexpr llvm::StringLiteral kPipeline =
      "function(separate-const-offset-from-gep,early-cse,"
      "instcombine<no-verify-fixpoint;max-iterations=1>,simplifycfg,"
      "loop-mssa(loop-rotate,licm),early-cse,adce)";

  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager callGraph;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(&machine);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(callGraph);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, callGraph, modules);
  llvm::ModulePassManager passes;
  llvm::cantFail(builder.parsePassPipeline(
      passes, effort == Effort::Usual
                  ? kPipeline
                  : llvm::StringLiteral("function(early-cse,adce)")));
  if (effort == Effort::Usual)
    passes.addPass(llvm::createModuleToFunctionPassAdaptor(
        llvm::createFunctionToLoopPassAdaptor(ReduceShortLoops())));
  passes.run(module, modules);
}

/// Does what `addPassesToEmitFile` does, and likewise returns true on failure.
static bool addBackend(llvm::legacy::PassManager &passes,
                       llvm::LLVMTargetMachine &machine, const TargetCpu &cpu,
                       llvm::raw_pwrite_stream &stream) {
  llvm::TargetPassConfig *config = machine.createPassConfig(passes);
  auto *moduleInfo = new llvm::MachineModuleInfoWrapperPass(&machine);
  passes.add(config);
  passes.add(moduleInfo);
  config->setDisableVerify(true);
  // Kernels arrive in a good order. With AVX-512, this pass moves all the
  // broadcasts of a tile to the start of its loop, and so spills them.
  if (cpu.vectorBytes == 64)
    config->disablePass(&llvm::MachineSchedulerID);
  if (config->addISelPasses())
    return true;
  config->addMachinePasses();
  config->setInitialized();
  if (machine.addAsmPrinter(passes, stream, /*DwoOut=*/nullptr,
                            llvm::CodeGenFileType::ObjectFile,
                            moduleInfo->getMMI().getContext()))
    return true;
  passes.add(llvm::createFreeMachineFunctionPass());
  return false;
}

/// Whether `function` is long, and runs each instruction once. It only launches
/// kernels then, and optimising it would take quadratic time for no gain.
static bool isLongAndStraight(const llvm::Function &function) {
  constexpr unsigned kLongFunction = 20000;
  if (function.getInstructionCount() < kLongFunction)
    return false;
  SmallVector<std::pair<const llvm::BasicBlock *, const llvm::BasicBlock *>>
      loops;
  llvm::FindFunctionBackedges(function, loops);
  return loops.empty();
}

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
pdop::emitObject(llvm::Module &module, const TargetCpu &cpu) {
  auto machine = cpu.createMachine();
  if (!machine)
    return machine.takeError();
  auto handler = std::make_unique<BackendErrorHandler>();
  const std::string &firstError = handler->firstError;
  module.getContext().setDiagnosticHandler(std::move(handler));

  module.setTargetTriple((*machine)->getTargetTriple().str());
  module.setDataLayout((*machine)->createDataLayout());
  // A long function has a part to itself.
  Effort effort =
      llvm::any_of(module, isLongAndStraight) ? Effort::Least : Effort::Usual;
  if (effort == Effort::Least)
    (*machine)->setOptLevel(llvm::CodeGenOptLevel::None);
  optimizeModule(module, **machine, effort);

  llvm::SmallVector<char, 0> bytes;
  llvm::raw_svector_ostream stream(bytes);
  BackendPasses passes;
  if (addBackend(passes, static_cast<llvm::LLVMTargetMachine &>(**machine), cpu,
                 stream))
    return llvm::createStringError("LLVM cannot write objects for this target");
  passes.run(module);
  if (!firstError.empty())
    return llvm::createStringError("code generation failed: " + firstError);
  return std::make_unique<llvm::SmallVectorMemoryBuffer>(
      std::move(bytes), /*RequiresNullTerminator=*/false);
}
