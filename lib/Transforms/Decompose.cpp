//===- Decompose.cpp - Composite ops to primitive ones --------------------===//

#include "PdOp/Transforms/Decompose.h"

#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Interfaces.h"
#include "PdOp/Transforms/DeadOps.h"
#include "PdOp/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_DECOMPOSE
#include "PdOp/Transforms/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

static LogicalResult resolveComposites(ArrayRef<std::string> names,
                                       MLIRContext *context,
                                       DenseSet<OperationName> &composites) {
  std::string prefix = PdOpDialect::getDialectNamespace().str() + ".";
  for (const std::string &given : names) {
    std::string name =
        StringRef(given).starts_with(prefix) ? given : prefix + given;
    std::optional<RegisteredOperationName> op =
        RegisteredOperationName::lookup(name, context);
    if (!op || !op->hasInterface<DecompositionOpInterface>())
      return emitError(UnknownLoc::get(context), "pd-decompose: '")
             << name
             << (op ? "' is not a composite op" : "' is not a known op");
    composites.insert(*op);
  }
  return success();
}

static LogicalResult verifyReplacements(Operation *op,
                                        ArrayRef<Value> replacements) {
  if (replacements.size() != op->getNumResults())
    return op->emitOpError("has ")
           << op->getNumResults() << " results, but its decomposition gives "
           << replacements.size();
  for (auto [result, value] : llvm::zip_equal(op->getResults(), replacements)) {
    if (!value && !result.use_empty())
      return op->emitOpError("cannot be decomposed while result ")
             << result.getResultNumber() << " is used";
    if (value &&
        (getElementTypeOrSelf(value) != getElementTypeOrSelf(result) ||
         failed(verifyCompatibleShape(value.getType(), result.getType()))))
      return op->emitOpError("result ")
             << result.getResultNumber() << " has the type " << result.getType()
             << ", but its decomposition gives " << value.getType();
  }
  return success();
}

/// Replaces `result` with `value`, whose type may be more or less static.
/// `isNew` says that a rule has just built `value`.
static void replaceKeepingType(OpBuilder &builder, Value result, Value value,
                               bool isNew) {
  Type type = result.getType();
  if (tensor::preservesStaticInformation(type, value.getType()))
    result.replaceUsesWithIf(value, [&](OpOperand &use) {
      return value.getType() == type ||
             isa<SymbolicShapeOpInterface>(use.getOwner());
    });
  if (result.use_empty())
    return;
  if (isNew && value.use_empty() &&
      value.getDefiningOp()->getNumRegions() == 0 &&
      !value.getDefiningOp()->hasTrait<OpTrait::ConstantLike>())
    value.setType(type);
  else
    value = builder.create<tensor::CastOp>(result.getLoc(), type, value);
  result.replaceAllUsesWith(value);
}

static LogicalResult decomposeFully(Operation *op, OpFilter isSelected) {
  auto composite = dyn_cast<DecompositionOpInterface>(op);
  if (!composite || !isSelected(op))
    return success();

  Operation *previous = op->getPrevNode();
  OpBuilder builder(op);
  Formula formula(builder, op->getLoc());
  SmallVector<Value> replacements = composite.decompose(formula);
  if (failed(verifyReplacements(op, replacements)))
    return failure();

  SetVector<Operation *> built;
  for (Operation *it = op->getPrevNode(); it != previous;
       it = it->getPrevNode())
    built.insert(it);
  for (auto [result, value] : llvm::zip_equal(op->getResults(), replacements))
    if (value)
      replaceKeepingType(builder, result, value,
                         built.contains(value.getDefiningOp()));
  op->erase();
  return success(llvm::none_of(llvm::reverse(built), [&](Operation *part) {
    return part
        ->walk([&](Operation *nested) {
          return WalkResult(decomposeFully(nested, isSelected));
        })
        .wasInterrupted();
  }));
}

LogicalResult pdop::decompose(Operation *root, OpFilter isSelected) {
  // A dead user must not make a result count as used.
  eraseDeadOps(root);
  WalkResult result = root->walk([&](Operation *op) {
    return WalkResult(decomposeFully(op, isSelected));
  });
  if (result.wasInterrupted())
    return failure();
  eraseDeadOps(root);
  return success();
}

namespace {

class DecomposePass : public pdop::impl::DecomposeBase<DecomposePass> {
public:
  using DecomposeBase::DecomposeBase;

  LogicalResult initialize(MLIRContext *context) override {
    return failure(failed(resolveComposites(*only, context, chosen)) ||
                   failed(resolveComposites(*except, context, excepted)));
  }

  void runOnOperation() override {
    auto isSelected = [&](Operation *op) {
      return (chosen.empty() || chosen.contains(op->getName())) &&
             !excepted.contains(op->getName()) &&
             (!early || op->hasTrait<DecomposedEarly>());
    };
    if (failed(decompose(getOperation(), isSelected)))
      signalPassFailure();
  }

private:
  DenseSet<OperationName> chosen;
  DenseSet<OperationName> excepted;
};

} // namespace
