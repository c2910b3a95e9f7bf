//===- ObjectEmitter.cpp - From LLVM IR to an object file -----------------===//

#include "ObjectEmitter.h"

#include "PdOp/Execution/FatalErrors.h"
#include "PdOp/Runtime/Host.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/SplitModule.h"

#include <future>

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

using ObjectOrError = llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>;

static ObjectOrError emitObject(llvm::Module &module, const TargetCpu &cpu,
                                Effort effort) {
  auto machine = cpu.createMachine();
  if (!machine)
    return machine.takeError();
  auto handler = std::make_unique<BackendErrorHandler>();
  const std::string &firstError = handler->firstError;
  module.getContext().setDiagnosticHandler(std::move(handler));

  if (effort == Effort::Least)
    (*machine)->setOptLevel(llvm::CodeGenOptLevel::None);
  optimizeModule(module, **machine, effort);

  llvm::SmallVector<char, 0> bytes;
  llvm::raw_svector_ostream stream(bytes);
  llvm::legacy::PassManager passes;
  if (addBackend(passes, static_cast<llvm::LLVMTargetMachine &>(**machine), cpu,
                 stream))
    return llvm::createStringError("LLVM cannot write objects for this target");
  passes.run(module);
  if (!firstError.empty())
    return llvm::createStringError("code generation failed: " + firstError);
  return std::make_unique<llvm::SmallVectorMemoryBuffer>(
      std::move(bytes), /*RequiresNullTerminator=*/false);
}

static ObjectOrError emitFromBitcode(StringRef bitcode, const TargetCpu &cpu,
                                     Effort effort) {
  std::unique_ptr<llvm::MemoryBuffer> object;
  if (llvm::Error error = runRecoverably([&] {
        llvm::LLVMContext context;
        auto module = llvm::parseBitcodeFile({bitcode, "part"}, context);
        return module ? emitObject(**module, cpu, effort).moveInto(object)
                      : module.takeError();
      }))
    return error;
  return object;
}

/// Each object is loaded wherever there is room, so another one's symbols may
/// be too far away for the 32-bit offsets that hidden symbols get.
static void allowDistantDefinitions(llvm::Module &part) {
  for (llvm::GlobalValue &symbol : part.global_values()) {
    if (!symbol.isDeclaration())
      continue;
    symbol.setVisibility(llvm::GlobalValue::DefaultVisibility);
    symbol.setDSOLocal(false);
  }
}

/// A context belongs to one thread, so each part moves to its own as bitcode.
static std::future<ObjectOrError>
startEmitting(llvm::Module &part, const TargetCpu &cpu, Effort effort) {
  allowDistantDefinitions(part);
  std::string bitcode;
  llvm::raw_string_ostream stream(bitcode);
  llvm::WriteBitcodeToFile(part, stream);
  return std::async(std::launch::async | std::launch::deferred,
                    [bitcode = std::move(bitcode), cpu, effort] {
                      return emitFromBitcode(bitcode, cpu, effort);
                    });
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

/// Moves the body of `function` to a module of its own.
static std::unique_ptr<llvm::Module> splitOff(llvm::Function &function) {
  llvm::Module &module = *function.getParent();
  for (llvm::GlobalValue &symbol : module.global_values())
    if (symbol.hasLocalLinkage())
      symbol.setLinkage(llvm::GlobalValue::ExternalLinkage);
  llvm::ValueToValueMapTy copies;
  std::unique_ptr<llvm::Module> part =
      llvm::CloneModule(module, copies, [&](const llvm::GlobalValue *symbol) {
        return symbol == &function;
      });
  function.deleteBody();
  return part;
}

llvm::Expected<ObjectFiles> pdop::emitObjects(llvm::Module &module,
                                              const TargetCpu &cpu) {
  constexpr unsigned kInstructionsPerPart = 10000;
  constexpr unsigned kMostParts = 8;
  std::vector<std::future<ObjectOrError>> results;
  for (llvm::Function &function : module)
    if (isLongAndStraight(function))
      results.push_back(startEmitting(*splitOff(function), cpu, Effort::Least));
  unsigned parts =
      std::min({module.getInstructionCount() / kInstructionsPerPart, kMostParts,
                static_cast<unsigned>(pdrt::countUsableCpus())});
  if (parts > 1)
    llvm::SplitModule(
        module, parts,
        [&](std::unique_ptr<llvm::Module> part) {
          results.push_back(startEmitting(*part, cpu, Effort::Usual));
        },
        /*PreserveLocals=*/false, /*RoundRobin=*/true);
  else
    results.push_back(std::async(std::launch::deferred, [&] {
      return emitObject(module, cpu, Effort::Usual);
    }));

  ObjectFiles objects;
  llvm::Error errors = llvm::Error::success();
  for (std::future<ObjectOrError> &result : results)
    errors = joinErrors(std::move(errors),
                        result.get().moveInto(objects.emplace_back()));
  if (errors)
    return errors;
  return objects;
}
