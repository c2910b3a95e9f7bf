//===- OpQueries.cpp - An op's interfaces, for Python ---------------------===//

#include "Scripting.h"

#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Interfaces.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/IRMapping.h"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

using namespace mlir;
using namespace mlir::pdop;
using namespace mlir::pdop::python;

/// An interface's methods assume that their op is valid.
template <typename Interface>
static Interface getVerified(nb::handle pyOp) {
  Operation *op = toOp(pyOp);
  auto interface = dyn_cast<Interface>(op);
  if (interface)
    runOrThrow(op->getContext(), [&] { return verifyScripted(op); });
  return interface;
}

static SmallVector<Value> buildDecomposition(DecompositionOpInterface op) {
  OpBuilder builder(op);
  Formula formula(builder, op.getLoc());
  return op.decompose(formula);
}

/// Copies `op` into a function of a new module, which returns its results.
/// Constants come along, since rules read them. Other inputs become arguments.
static nb::object isolate(Operation *op, bool decompose) {
  op->getContext()->loadDialect<func::FuncDialect>();
  Location loc = op->getLoc();
  OwningOpRef<ModuleOp> module = ModuleOp::create(loc);
  auto builder = OpBuilder::atBlockEnd(module->getBody());
  auto function = builder.create<func::FuncOp>(loc, "model",
                                               builder.getFunctionType({}, {}));
  Block *body = function.addEntryBlock();
  builder.setInsertionPointToEnd(body);

  IRMapping copies;
  op->walk<WalkOrder::PreOrder>([&](Operation *user) {
    for (Value input : user->getOperands()) {
      if (copies.contains(input) ||
          op->isAncestor(input.getParentBlock()->getParentOp()))
        continue;
      Operation *producer = input.getDefiningOp();
      if (producer && producer->hasTrait<OpTrait::ConstantLike>())
        builder.clone(*producer, copies);
      else
        copies.map(input, body->addArgument(input.getType(), loc));
    }
  });

  Operation *copy = builder.clone(*op, copies);
  SmallVector<Value> results = copy->getResults();
  if (decompose) {
    results = buildDecomposition(cast<DecompositionOpInterface>(copy));
    llvm::erase(results, Value());
    copy->erase();
  }
  builder.create<func::ReturnOp>(loc, results);
  function.setType(builder.getFunctionType(body->getArgumentTypes(),
                                           ValueRange(results).getTypes()));
  return fromCapsule("Module",
                     mlirPythonModuleToCapsule(wrap(module.release())));
}

static std::optional<std::string> spellLayout(std::optional<Layout> layout) {
  if (!layout)
    return std::nullopt;
  return stringifyLayout(*layout).str();
}

static nb::object describeLayoutRule(nb::handle pyOp, bool paddlePolicy) {
  auto op = getVerified<LayoutOpInterface>(pyOp);
  if (!op)
    return nb::none();
  unsigned numOperands = op.getNumLayoutOperands();
  unsigned numResults = op.getNumLayoutResults();
  // The other methods are meant for images. An operand of lower rank is one
  // only by broadcasting to a result.
  auto isImage = [](Value tensor) { return getRank(tensor) == 4; };
  bool hasImages =
      numResults == 0
          ? llvm::all_of(op->getOperands().take_front(numOperands), isImage)
          : llvm::all_of(op->getResults().take_front(numResults), isImage) &&
                llvm::all_of(op->getOperands().take_front(numOperands),
                             [](Value tensor) { return getRank(tensor) <= 4; });
  if (!hasImages)
    return nb::make_tuple(nb::none(), nb::none(), false, 0, 0);
  LayoutPolicy policy = paddlePolicy ? LayoutPolicy::Paddle : LayoutPolicy::Cpu;
  return nb::make_tuple(spellLayout(op.getCurrentLayout()),
                        spellLayout(op.getPreferredLayout(policy)),
                        op.canChangeLayout(), numOperands, numResults);
}

void python::defineOpQueries(nb::module_ &m) {
  m.def("layout_rule", describeLayoutRule);
  m.def("isolate_shape_rule", [](nb::handle pyOp) {
    auto op = getVerified<SymbolicShapeOpInterface>(pyOp);
    return op ? isolate(op, /*decompose=*/false) : nb::none();
  });
  m.def("isolate_decomposition", [](nb::handle pyOp) {
    auto op = getVerified<DecompositionOpInterface>(pyOp);
    return op ? isolate(op, /*decompose=*/true) : nb::none();
  });
  m.def("build_decomposition", [](nb::handle pyOp) -> nb::object {
    auto op = getVerified<DecompositionOpInterface>(pyOp);
    if (!op)
      return nb::none();
    return toPythonList(buildDecomposition(op));
  });
  m.def("is_constant", [](nb::handle op) {
    return toOp(op)->hasTrait<OpTrait::ConstantLike>();
  });
  m.def("layer_name", [](nb::handle op) {
    return toValidUtf8(getLayerName(toOp(op)->getLoc()).str());
  });
}
