//===- Checks.cpp - Verifying and typing what a script builds -------------===//

#include "Scripting.h"

#include "PdOp/Dialect/PdOp/Interfaces.h"
#include "PdOp/Import/ErrorCollector.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace mlir::pdop;
using namespace mlir::pdop::python;

void python::runOrThrow(MLIRContext *context,
                        function_ref<LogicalResult()> action) {
  ErrorCollector errors(context);
  if (failed(action()))
    throw ModelError(errors.takeError());
}

static Operation *getRoot(Operation *op) {
  while (op && op->getParentOp())
    op = op->getParentOp();
  return op;
}

static Operation *getRoot(Value value) {
  if (!value)
    return nullptr;
  Operation *producer = value.getDefiningOp();
  return getRoot(producer ? producer : value.getParentBlock()->getParentOp());
}

bool python::isAvailableAt(Value value, Operation *user) {
  return value.getParentBlock() && getRoot(value) == getRoot(user) &&
         DominanceInfo().properlyDominates(value, user) &&
         !(value.getDefiningOp() && value.getDefiningOp()->isAncestor(user));
}

LogicalResult python::verifyScripted(Operation *op) {
  Operation *root = getRoot(op);
  WalkResult result = op->walk([&](Operation *user) {
    for (OpOperand &use : user->getOpOperands())
      if (getRoot(use.get()) != root)
        return WalkResult(user->emitOpError("operand #")
                          << use.getOperandNumber()
                          << " was erased, or belongs to another module");
    return WalkResult::advance();
  });
  return result.wasInterrupted() ? failure() : verify(op);
}

/// Checks an op that has just been inserted. Its regions are still empty, so an
/// op that has any is left for the verifier of the whole module.
static void checkNewOp(nb::handle pyOp) {
  Operation *op = toOp(pyOp);
  runOrThrow(op->getContext(), [&]() -> LogicalResult {
    for (OpOperand &use : op->getOpOperands())
      if (!isAvailableAt(use.get(), op))
        return op->emitOpError("operand #")
               << use.getOperandNumber()
               << " does not dominate the insertion point";
    return op->getNumRegions() == 0 ? verify(op) : success();
  });
}

/// `InferTypeOpInterface` would apply the shape rule to operands and attributes
/// that nothing has checked. A draft of the op, with stand-ins for its result
/// types, can be checked first.
static nb::list listDraftTypes(nb::handle pyDraft) {
  Operation *draft = toOp(pyDraft);
  FailureOr<SmallVector<Type>> types;
  runOrThrow(draft->getContext(),
             [&]() -> LogicalResult { return types = inferDraftTypes(draft); });
  return toPythonList(*types);
}

void python::defineChecks(nb::module_ &m) {
  m.def("load_dialect", [](nb::handle context) {
    unwrapPython(context, mlirPythonCapsuleToContext)
        ->loadDialect<PdOpDialect>();
  });
  m.def("verify", [](nb::handle pyOp) {
    Operation *op = toOp(pyOp);
    runOrThrow(op->getContext(), [&] { return verifyScripted(op); });
  });
  m.def("check_new_op", checkNewOp);
  m.def("infer_result_types", listDraftTypes);
  m.def("is_available_at", [](nb::handle value, nb::handle user) {
    return isAvailableAt(toValue(value), toOp(user));
  });
}
