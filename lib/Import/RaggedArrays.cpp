//===- RaggedArrays.cpp - Arrays whose items differ in shape --------------===//

#include "RaggedArrays.h"

#include "Drafts.h"
#include "ResultTypes.h"

#include "PdOp/Dialect/PdOp/Ops/Array.h"
#include "PdOp/Dialect/PdOp/Ops/ControlFlow.h"
#include "PdOp/Dialect/PdOp/Ops/Structure.h"
#include "PdOp/Dialect/PdOp/Ops/Unary.h"
#include "llvm/ADT/EquivalenceClasses.h"

using namespace mlir;
using namespace mlir::pdop;

/// Whether `op` makes its first result, an array, from its first operand.
static bool updatesArray(Operation *op) {
  return isa<ArrayPopOp, ArrayWriteOp, AssignOp, SliceArrayOp>(op);
}

/// The number of operands before the carried ones, in a loop and in its yield.
static unsigned countConditions(Operation *op) {
  return isa<WhileOp>(op) ? 1 : 0;
}

/// Whether what the ops here rely on holds. Any other fault is reported later.
static bool isWellFormed(Operation *op) {
  if (!isa<IfOp, WhileOp>(op))
    return op->getNumResults() ==
               (isa<ArrayPopOp, ArrayToTensorOp>(op) ? 2 : 1) &&
           op->getNumOperands() >= (isa<ArrayWriteOp>(op) ? 3 : 1);
  unsigned passed = op->getNumResults() + countConditions(op);
  return (isa<IfOp>(op) || op->getNumOperands() == passed) &&
         llvm::all_of(op->getRegions(), [&](Region &region) {
           return region.front().back().getNumOperands() == passed &&
                  (isa<IfOp>(op) ||
                   region.getNumArguments() == op->getNumResults());
         });
}

/// The values that a branch or a loop passes on as one of its results.
static SmallVector<Value> getSources(OpResult result) {
  Operation *op = result.getOwner();
  unsigned number = result.getResultNumber() + countConditions(op);
  SmallVector<Value> sources;
  if (isa<WhileOp>(op))
    sources = {op->getOperand(number),
               op->getRegion(0).getArgument(number - 1)};
  for (Region &region : op->getRegions())
    sources.push_back(region.front().back().getOperand(number));
  return sources;
}

namespace {

class ArrayPadder {
public:
  explicit ArrayPadder(Operation *function);
  void run();

private:
  /// What is known of all the values that are states of one array.
  struct Lineage {
    /// For each axis of an item, 1 if its extent may vary.
    SmallVector<int64_t> isPadded;
    bool staysUniform = false;
  };

  Lineage &getLineage(Value array) {
    return lineages[states.getOrInsertLeaderValue(array.getAsOpaquePointer())];
  }
  bool isRagged(Value value) {
    const Lineage &lineage = getLineage(value);
    return !lineage.staysUniform && llvm::is_contained(lineage.isPadded, 1);
  }
  void noteOrigin(Value array);

  Operation *create(Operation *after, StringRef name, ValueRange operands,
                    NamedAttrList attributes = {}, size_t results = 1);
  void rewriteBlock(Block &block);
  void rewriteControlFlow(Operation *op);
  void rewriteArrayOp(Operation *op);

  Operation *function;
  llvm::EquivalenceClasses<void *> states;
  DenseMap<void *, Lineage> lineages;
  /// For each state of a ragged array, the array of its items' extents.
  DenseMap<Value, Value> extents;
  /// These are erased last, so that no new value takes an old one's address.
  SmallVector<Operation *> replaced;
};

} // namespace

ArrayPadder::ArrayPadder(Operation *function) : function(function) {
  auto unite = [&](Value a, Value b) {
    states.unionSets(a.getAsOpaquePointer(), b.getAsOpaquePointer());
  };
  SmallVector<Value> origins;
  function->walk([&](Operation *op) {
    if (isa<IfOp, WhileOp>(op) && isWellFormed(op)) {
      for (OpResult result : op->getResults())
        for (Value source : getSources(result))
          unite(result, source);
    } else if (updatesArray(op) && isWellFormed(op)) {
      unite(op->getResult(0), op->getOperand(0));
      llvm::append_range(origins, op->getResults().drop_front());
    } else {
      llvm::append_range(origins, op->getResults());
      for (Region &region : op->getRegions())
        llvm::append_range(origins, region.getArguments());
    }
  });
  for (Value origin : origins)
    noteOrigin(origin);

  function->walk([&](Operation *op) {
    for (OpOperand &use : op->getOpOperands()) {
      auto stacking = dyn_cast<ArrayToTensorOp>(op);
      bool isArrayOp = updatesArray(op) ||
                       (stacking && !stacking.getUseStack()) ||
                       isa<ArrayLengthOp, ArrayReadOp, SliceArrayDenseOp>(op);
      Operation *owner = isa<YieldOp>(op) ? op->getParentOp() : op;
      if (!isWellFormed(owner) || !(isa<IfOp, WhileOp>(owner) ||
                                    (isArrayOp && use.getOperandNumber() == 0)))
        getLineage(use.get()).staysUniform = true;
    }
  });
}

void ArrayPadder::noteOrigin(Value array) {
  Lineage &lineage = getLineage(array);
  ArrayRef<int64_t> shape = cast<ShapedType>(array.getType()).getShape();
  if (!array.getDefiningOp<CreateArrayOp>() || shape.empty()) {
    lineage.staysUniform = true;
    return;
  }
  lineage.isPadded.resize(shape.size() - 1);
  for (auto [isPadded, extent] :
       llvm::zip(lineage.isPadded, shape.drop_front()))
    isPadded |= ShapedType::isDynamic(extent) ? 1 : 0;
}

Operation *ArrayPadder::create(Operation *after, StringRef name,
                               ValueRange operands, NamedAttrList attributes,
                               size_t results) {
  OpBuilder builder(after->getContext());
  builder.setInsertionPointAfter(after);
  return createDraft(
      builder, after->getLoc(), name, {SmallVector<Value>(operands)},
      std::move(attributes),
      SmallVector<Type>(results, getPlaceholderType(after->getContext())));
}

void ArrayPadder::rewriteArrayOp(Operation *op) {
  Builder builder(op->getContext());
  Value array = op->getOperand(0);
  SmallVector<Value> operands = op->getOperands();
  operands.front() = extents.at(array);
  if (isa<ArrayToTensorOp>(op)) {
    NamedAttrList attributes = op->getAttrDictionary();
    attributes.erase("use_stack");
    Operation *concat = create(op, "array_concat", {array, operands.front()},
                               attributes, op->getNumResults());
    for (auto [old, result] :
         llvm::zip_equal(op->getResults(), concat->getResults()))
      result.setType(old.getType());
    op->replaceAllUsesWith(concat);
    replaced.push_back(op);
    return;
  }
  Operation *last = op;
  if (isa<ArrayWriteOp>(op)) {
    last = create(op, "shape64", operands[1]);
    operands[1] = last->getResult(0);
    operands[1].setType(
        RankedTensorType::get({ShapedType::kDynamic}, builder.getI64Type()));
  }
  Operation *twin = create(last, op->getName().stripDialect(), operands,
                           op->getAttrDictionary(), op->getNumResults());
  if (auto write = dyn_cast<ArrayWriteOp>(op))
    write.setPads(true);
  if (updatesArray(op))
    extents[op->getResult(0)] = twin->getResult(0);
  if (op->getNumResults() == (updatesArray(op) ? 1 : 0))
    return;
  Value item = op->getResults().back();
  Operation *trim = create(
      twin, "array_trim", {item, twin->getResults().back()},
      {builder.getNamedAttr(
          "is_padded", builder.getI64ArrayAttr(getLineage(array).isPadded))});
  item.replaceAllUsesExcept(trim->getResult(0), trim);
}

void ArrayPadder::rewriteControlFlow(Operation *op) {
  OpBuilder builder(op);
  SmallVector<OpResult> arrays(llvm::make_filter_range(
      op->getResults(), [&](Value result) { return isRagged(result); }));
  Type type = RankedTensorType::get(
      {ShapedType::kDynamic, ShapedType::kDynamic}, builder.getI64Type());
  OperationState state(op->getLoc(), op->getName(), op->getOperands(),
                       op->getResultTypes());
  for (OpResult array : arrays) {
    state.addTypes(type);
    if (!isa<WhileOp>(op))
      continue;
    SmallVector<Value> sources = getSources(array);
    state.addOperands(extents.at(sources[0]));
    extents[sources[1]] = op->getRegion(0).addArgument(type, op->getLoc());
  }
  for (Region &region : op->getRegions()) {
    rewriteBlock(region.front());
    Operation &yield = region.front().back();
    for (OpResult array : arrays)
      yield.insertOperands(yield.getNumOperands(),
                           extents.at(yield.getOperand(array.getResultNumber() +
                                                       countConditions(op))));
  }
  if (arrays.empty())
    return;

  for (Region &region : op->getRegions())
    state.addRegion()->takeBody(region);
  ValueRange results = builder.create(state)->getResults();
  for (auto [array, twin] :
       llvm::zip_equal(arrays, results.take_back(arrays.size())))
    extents[results[array.getResultNumber()]] = twin;
  for (auto [old, result] : llvm::zip(op->getResults(), results)) {
    states.unionSets(old.getAsOpaquePointer(), result.getAsOpaquePointer());
    old.replaceAllUsesWith(result);
  }
  replaced.push_back(op);
}

void ArrayPadder::rewriteBlock(Block &block) {
  for (Operation *op : llvm::to_vector(llvm::make_pointer_range(block))) {
    if (isa<CreateArrayOp>(op) && op->getNumResults() == 1 &&
        isRagged(op->getResult(0))) {
      Operation *twin = create(op, "create_array", {});
      twin->getResult(0).setType(RankedTensorType::get(
          {ShapedType::kDynamic, getRank(op->getResult(0)) - 1},
          IntegerType::get(op->getContext(), 64)));
      extents[op->getResult(0)] = twin->getResult(0);
    } else if (op->getNumRegions() > 0) {
      rewriteControlFlow(op);
    } else if (op->getNumOperands() > 0 && !isa<ArrayLengthOp, YieldOp>(op) &&
               extents.contains(op->getOperand(0))) {
      rewriteArrayOp(op);
    }
  }
}

void ArrayPadder::run() {
  rewriteBlock(function->getRegion(0).front());
  for (Operation *op : replaced)
    op->erase();
}

void pdop::padRaggedArrays(Operation *function) {
  if (function->walk([](CreateArrayOp) { return WalkResult::interrupt(); })
          .wasInterrupted())
    ArrayPadder(function).run();
}
