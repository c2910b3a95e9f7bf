//===- ModuleParts.cpp - Dividing a module among threads ------------------===//

#include "ModuleParts.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::pdop;

using SymbolOps = DenseMap<StringAttr, Operation *>;

/// Groups the functions so that setting up a part is cheap beside compiling it.
static std::vector<SmallVector<func::FuncOp>> groupFunctions(ModuleOp module) {
  constexpr int64_t kOpsPerPart = 5000;
  SmallVector<std::pair<int64_t, func::FuncOp>> functions;
  for (auto function : module.getOps<func::FuncOp>()) {
    int64_t ops = 0;
    function.walk([&](Operation *) { ++ops; });
    if (!function.isExternal())
      functions.emplace_back(ops, function);
  }
  llvm::stable_sort(functions, [](const auto &lhs, const auto &rhs) {
    return lhs.first > rhs.first;
  });

  std::vector<SmallVector<func::FuncOp>> groups;
  int64_t room = 0;
  for (auto [ops, function] : functions) {
    if (room <= 0) {
      groups.emplace_back();
      room = kOpsPerPart;
    }
    groups.back().push_back(function);
    room -= ops;
  }
  return groups;
}

/// Gives `part` what its functions refer to. `declarations` has all but the
/// functions of other parts, of which only the address is taken.
static void addDeclarations(ModuleOp part, const SymbolOps &declarations) {
  SymbolTable symbols(part);
  OpBuilder builder(part.getContext());
  SmallVector<StringAttr> names;
  part.walk([&](Operation *op) {
    if (auto address = dyn_cast<LLVM::AddressOfOp>(op))
      names.push_back(address.getGlobalNameAttr().getAttr());
    else if (auto call = dyn_cast<LLVM::CallOp>(op))
      names.push_back(call.getCalleeAttr().getAttr());
  });
  for (StringAttr name : names) {
    if (symbols.lookup(name))
      continue;
    Operation *declaration = declarations.lookup(name);
    symbols.insert(declaration
                       ? declaration->clone()
                       : builder.create<LLVM::LLVMFuncOp>(
                             part.getLoc(), name,
                             LLVM::LLVMFunctionType::get(
                                 builder.getType<LLVM::LLVMVoidType>(), {})));
  }
}

FailureOr<std::vector<std::string>> pdop::takeParts(ModuleOp module) {
  SymbolOps declarations;
  for (auto symbol : module.getOps<SymbolOpInterface>())
    if (auto function = dyn_cast<func::FuncOp>(*symbol);
        !function || function.isExternal())
      declarations[symbol.getNameAttr()] = symbol;

  std::vector<std::string> parts;
  for (ArrayRef<func::FuncOp> functions : groupFunctions(module)) {
    OwningOpRef<ModuleOp> part = ModuleOp::create(module.getLoc());
    for (func::FuncOp function : functions) {
      function->removeAttr("llvm.linkage");
      function->moveBefore(part->getBody(), part->getBody()->end());
    }
    addDeclarations(*part, declarations);
    llvm::raw_string_ostream stream(parts.emplace_back());
    if (failed(writeBytecodeToFile(*part, stream)))
      return failure();
  }
  return parts;
}
