//===- Rewriting.cpp - Changing IR that Python holds pointers into --------===//

#include "Scripting.h"

#include "PdOp/Dialect/PdOp/Interfaces.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::pdop;
using namespace mlir::pdop::python;

namespace {

/// Holds erased ops. Upstream's `Value` and `Block` objects read their memory
/// without asking whether it is alive, so it must outlast them.
class Grave {
public:
  explicit Grave(nb::object context)
      : context(std::move(context)),
        module(ModuleOp::create(UnknownLoc::get(
            unwrapPython(this->context, mlirPythonCapsuleToContext)))) {}
  Grave(const Grave &) = delete;
  Grave &operator=(const Grave &) = delete;
  ~Grave() {
    // Upstream lets a script make an operand of an erased value. The verifier
    // reports that, so the value must stay readable.
    if (isStillUsed()) {
      module.release();
      context.release();
    }
  }

  nb::object getOperation() { return toPython(module->getOperation()); }

  void add(nb::handle pyOp) {
    Operation *op = toOp(pyOp);
    for (BlockOperand &successor : op->getBlockOperands())
      successor.drop();
    op->moveBefore(module->getBody(), module->getBody()->end());
    disconnectOperands();
  }

  /// Takes the contents of `pyModule`, and leaves it copies of them.
  void addContentsOf(nb::handle pyModule) {
    auto source = cast<ModuleOp>(toOp(pyModule));
    Region copy;
    IRMapping mapping;
    source.getBodyRegion().cloneInto(&copy, mapping);
    auto &buried = module->getBody()->getOperations();
    auto &contents = source.getBody()->getOperations();
    buried.splice(buried.end(), contents);
    contents.splice(contents.end(), copy.front().getOperations());
    disconnectOperands();
  }

private:
  /// Gives the ops stand-ins for their operands: the printer reads null ones.
  void disconnectOperands() {
    DenseMap<Type, Value> standIns;
    module->walk([&](Operation *op) {
      for (OpOperand &use : op->getOpOperands()) {
        Type type = use.get().getType();
        Value &standIn = standIns[type];
        if (!standIn)
          standIn = module->getBody()->addArgument(type, op->getLoc());
        use.set(standIn);
      }
    });
  }

  bool isStillUsed() {
    auto isUsed = [](Value value) { return !value.use_empty(); };
    WalkResult result = module->walk([&](Block *block) {
      bool hasUse =
          (block != module->getBody() &&
           llvm::any_of(block->getArguments(), isUsed)) ||
          llvm::any_of(*block, [](Operation &op) { return !op.use_empty(); });
      return hasUse ? WalkResult::interrupt() : WalkResult::advance();
    });
    return result.wasInterrupted();
  }

  nb::object context;
  OwningOpRef<ModuleOp> module;
};

} // namespace

static nb::list listNestedOps(nb::handle pyRoot) {
  Operation *root = toOp(pyRoot);
  SmallVector<Operation *> ops;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op != root)
      ops.push_back(op);
  });
  return toPythonList(ops);
}

/// Reads none of `candidates`, since some may belong to modules that are gone.
static nb::list selectNestedOps(nb::handle pyRoot, const nb::list &candidates) {
  Operation *root = toOp(pyRoot);
  DenseSet<Operation *> nested;
  root->walk([&](Operation *op) { nested.insert(op); });
  nested.erase(root);
  nb::list selected;
  for (nb::handle candidate : candidates)
    if (nested.contains(toOp(candidate)))
      selected.append(candidate);
  return selected;
}

static bool canStandFor(Type replacement, Type original) {
  return replacement == original ||
         (isa<RankedTensorType>(replacement) &&
          isa<RankedTensorType>(original) &&
          tensor::CastOp::areCastCompatible(replacement, original));
}

/// The ops that compute `replacement` from `original`.
static DenseSet<Operation *> findOpsBetween(Value original, Value replacement) {
  DominanceInfo dominance;
  DenseSet<Operation *> between;
  SmallVector<Value> pending{replacement};
  while (!pending.empty()) {
    Operation *producer = pending.pop_back_val().getDefiningOp();
    if (!producer || between.contains(producer) ||
        !dominance.properlyDominates(original, producer))
      continue;
    producer->walk([&](Operation *op) {
      between.insert(op);
      llvm::copy_if(op->getOperands(), std::back_inserter(pending),
                    [](Value operand) { return static_cast<bool>(operand); });
    });
  }
  return between;
}

/// The ops of our dialect take a type that is more static. Others get a cast.
static void setOperandKeepingType(OpOperand &use, Value value) {
  Type type = use.get().getType();
  Operation *user = use.getOwner();
  if (value.getType() != type &&
      !(isa<SymbolicShapeOpInterface>(user) &&
        tensor::preservesStaticInformation(type, value.getType())))
    value = OpBuilder(user).create<tensor::CastOp>(value.getLoc(), type, value);
  use.set(value);
}

/// Changes nothing unless every use can be changed. With `sparesOwnUses`, the
/// ops that compute a replacement keep the original.
static void replaceUses(const nb::list &originals, const nb::list &replacements,
                        bool sparesOwnUses) {
  SmallVector<std::pair<OpOperand *, Value>> changes;
  for (size_t i = 0; i < originals.size(); ++i) {
    Value original = toValue(originals[i]);
    Value value = toValue(replacements[i]);
    original.getContext()->loadDialect<tensor::TensorDialect>();
    runOrThrow(original.getContext(), [&]() -> LogicalResult {
      if (value.getContext() != original.getContext() ||
          !value.getParentBlock())
        return emitError(original.getLoc(),
                         "the replacement is not in this module");
      if (!canStandFor(value.getType(), original.getType()))
        return emitError(original.getLoc(), "a value of the type ")
               << original.getType() << " cannot be replaced with one of "
               << value.getType();
      DenseSet<Operation *> spared;
      if (sparesOwnUses)
        spared = findOpsBetween(original, value);
      for (OpOperand &use : original.getUses()) {
        if (spared.contains(use.getOwner()))
          continue;
        if (!isAvailableAt(value, use.getOwner()))
          return use.getOwner()->emitOpError(
              "is not dominated by the value that should replace its operand");
        changes.emplace_back(&use, value);
      }
      return success();
    });
  }
  for (auto [use, value] : changes)
    setOperandKeepingType(*use, value);
}

void python::defineRewriting(nb::module_ &m) {
  nb::class_<Grave>(m, "Grave")
      .def(nb::init<nb::object>())
      .def_prop_ro("operation", &Grave::getOperation)
      .def("add", &Grave::add)
      .def("add_contents_of", &Grave::addContentsOf);
  m.def("keep_alive", [](nb::handle, nb::handle) {}, nb::keep_alive<1, 2>());
  m.def("nested_ops", listNestedOps);
  m.def("select_nested_ops", selectNestedOps);
  m.def("replace_uses", replaceUses);
  m.def("is_dead", [](nb::handle op) { return isOpTriviallyDead(toOp(op)); });
  m.def("is_nested_in", [](nb::handle op, nb::handle root) {
    return toOp(root)->isProperAncestor(toOp(op));
  });
  m.def("is_in_block",
        [](nb::handle op) { return toOp(op)->getBlock() != nullptr; });
  m.def("previous_op", [](nb::handle op) {
    Operation *previous = toOp(op)->getPrevNode();
    return previous ? toPython(previous) : nb::none();
  });
  m.def("next_op", [](nb::handle op) {
    Operation *next = toOp(op)->getNextNode();
    return next ? toPython(next) : nb::none();
  });

  nb::class_<OperationFingerPrint>(m, "FingerPrint")
      .def("__init__",
           [](OperationFingerPrint *self, nb::handle op) {
             new (self) OperationFingerPrint(toOp(op));
           })
      .def("matches", &OperationFingerPrint::operator==);
}
