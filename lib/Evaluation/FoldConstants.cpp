//===- FoldConstants.cpp - Computations on constants ----------------------===//

#include "Interpreter.h"

#include "PdOp/Conversion/PdOpToLinalg/Passes.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "PdOp/Evaluation/Passes.h"
#include "PdOp/Transforms/DeadOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Threading.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_FOLDCONSTANTS
#include "PdOp/Evaluation/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

using OpSet = SetVector<Operation *>;

static bool isLiteral(Value value) {
  return value.getDefiningOp() &&
         value.getDefiningOp()->hasTrait<OpTrait::ConstantLike>();
}

/// The op's operands, and what its regions read from outside.
static SetVector<Value> getInputs(Operation *op) {
  SetVector<Value> inputs(op->operand_begin(), op->operand_end());
  getUsedValuesDefinedAbove(op->getRegions(), inputs);
  return inputs;
}

/// Whether the results have over `limit` elements, and far more than the
/// operands. An extent that depends on data counts as 1.
static bool inflates(Operation *op, double limit) {
  auto countElements = [](TypeRange types) {
    double total = 0;
    for (Type type : types) {
      double elements = 1;
      for (int64_t extent : cast<ShapedType>(type).getShape())
        elements *=
            ShapedType::isDynamic(extent) ? 1 : static_cast<double>(extent);
      total += elements;
    }
    return total;
  };
  return countElements(op->getResultTypes()) >
         std::max(limit, 2 * countElements(op->getOperandTypes()));
}

static bool isReadOutside(Value value, const OpSet &ops) {
  return llvm::any_of(value.getUsers(), [&](Operation *user) {
    while (user && !ops.contains(user))
      user = user->getParentOp();
    return !user;
  });
}

/// The ops to fold, in order.
static OpSet findConstantOps(func::FuncOp function) {
  OpSet ops;
  function.walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto isConstant = [&](Value input) {
      return isLiteral(input) || ops.contains(input.getDefiningOp());
    };
    if (!isa<SymbolicShapeOpInterface>(op) ||
        op->hasTrait<OpTrait::ConstantLike>() || !isMemoryEffectFree(op) ||
        !llvm::all_of(getInputs(op), isConstant) || inflates(op, 0x1p22))
      return WalkResult::advance();
    ops.insert(op);
    return WalkResult::skip();
  });
  // Repeating a small tensor while it is read is faster than reading a large
  // one.
  for (Operation *op : llvm::to_vector(llvm::reverse(ops)))
    if (inflates(op, 0x1p16) &&
        llvm::any_of(op->getResults(), [&](Value result) {
          return isReadOutside(result, ops);
        })) {
      // What reads it cannot be folded either.
      OpSet dependents;
      dependents.insert(op);
      for (size_t i = 0; i < dependents.size(); ++i)
        for (Operation *user : dependents[i]->getUsers())
          for (; user; user = user->getParentOp())
            if (ops.contains(user))
              dependents.insert(user);
      ops.remove_if(
          [&](Operation *other) { return dependents.contains(other); });
    }
  return ops;
}

static SmallVector<OpSet> splitIntoGroups(const OpSet &ops) {
  llvm::EquivalenceClasses<Operation *> connected;
  for (Operation *op : ops) {
    connected.insert(op);
    for (Value input : getInputs(op))
      if (!isLiteral(input))
        connected.unionSets(input.getDefiningOp(), op);
  }
  llvm::MapVector<Operation *, OpSet> groups;
  for (Operation *op : ops)
    groups[connected.getLeaderValue(op)].insert(op);
  return llvm::to_vector(llvm::make_second_range(groups));
}

/// Makes a function that computes `results` from nothing.
static func::FuncOp outlineGroup(OpBuilder &builder, const OpSet &group,
                                 ValueRange results) {
  Location loc = group.front()->getLoc();
  auto function = builder.create<func::FuncOp>(
      loc, "constants", builder.getFunctionType({}, results.getTypes()));
  builder.setInsertionPointToStart(function.addEntryBlock());
  IRMapping copies;
  for (Operation *op : group) {
    for (Value input : getInputs(op))
      if (!copies.contains(input))
        builder.clone(*input.getDefiningOp(), copies);
    builder.clone(*op, copies);
  }
  builder.create<func::ReturnOp>(
      loc, llvm::map_to_vector(
               results, [&](Value result) { return copies.lookup(result); }));
  return function;
}

/// Turns each `tensor.pad` into a fill and an insertion.
static void expandPadding(func::FuncOp function) {
  linalg::GeneralizePadOpPattern pattern(function.getContext());
  struct Rewriter : PatternRewriter {
    explicit Rewriter(MLIRContext *context) : PatternRewriter(context) {}
  } rewriter(function.getContext());
  function.walk([&](tensor::PadOp pad) {
    rewriter.setInsertionPoint(pad);
    (void)pattern.matchAndRewrite(pad, rewriter);
  });
}

namespace {

struct FoldConstantsPass : pdop::impl::FoldConstantsBase<FoldConstantsPass> {
  using FoldConstantsBase::FoldConstantsBase;

  static OpPassManager buildLowering() {
    OpPassManager lowering(func::FuncOp::getOperationName());
    lowering.addPass(createConvertPdOpToLinalg({/*forKernels=*/true}));
    return lowering;
  }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<PdOpDialect>();
    buildLowering().getDependentDialects(registry);
  }

  void runOnOperation() override {
    eraseDeadOps(getOperation());
    OpPassManager lowering = buildLowering();
    for (const OpSet &group : splitIntoGroups(findConstantOps(getOperation())))
      foldGroup(group, lowering);
    eraseDeadOps(getOperation());
  }

  FailureOr<SmallVector<ElementsAttr>>
  evaluate(const OpSet &group, ValueRange results, OpPassManager &lowering);
  void foldGroup(const OpSet &group, OpPassManager &lowering);
};

} // namespace

FailureOr<SmallVector<ElementsAttr>>
FoldConstantsPass::evaluate(const OpSet &group, ValueRange results,
                            OpPassManager &lowering) {
  // A pass may run others only on ops that are inside its own.
  auto builder = OpBuilder::atBlockBegin(&getOperation().front());
  OwningOpRef<ModuleOp> scratch =
      builder.create<ModuleOp>(getOperation().getLoc());
  builder.setInsertionPointToStart(scratch->getBody());
  func::FuncOp function = outlineGroup(builder, group, results);
  // An error belongs to the run that reaches these ops, if any does.
  ScopedDiagnosticHandler silence(
      &getContext(), [thread = llvm::get_threadid()](Diagnostic &) {
        return success(llvm::get_threadid() == thread);
      });
  if (failed(runPipeline(lowering, function)))
    return failure();
  expandPadding(function);
  return Interpreter(maxSteps).evaluate(function.front());
}

void FoldConstantsPass::foldGroup(const OpSet &group, OpPassManager &lowering) {
  SmallVector<Value> results;
  for (Operation *op : group)
    llvm::copy_if(op->getResults(), std::back_inserter(results),
                  [&](Value result) { return isReadOutside(result, group); });
  FailureOr<SmallVector<ElementsAttr>> values =
      evaluate(group, results, lowering);
  if (failed(values))
    return;
  for (auto [result, value] : llvm::zip_equal(results, *values)) {
    OpBuilder builder(result.getDefiningOp());
    Value constant = builder.create<ConstantOp>(result.getLoc(), value);
    // Our own ops take a type that is more static, but others may not.
    result.replaceUsesWithIf(constant, [](OpOperand &use) {
      return isa<SymbolicShapeOpInterface>(use.getOwner());
    });
    result.replaceAllUsesWith(builder.createOrFold<tensor::CastOp>(
        result.getLoc(), result.getType(), constant));
  }
}
