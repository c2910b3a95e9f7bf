//===- Interpreter.cpp - Blocks, branches and loops -----------------------===//

#include "Interpreter.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pdop;

Interpreter::Slot *Interpreter::getSlot(OpFoldResult value) {
  Slot *&slot = slotOf[value.getOpaqueValue()];
  if (!slot) {
    slot = &slots.emplace_back();
    if (auto constant = dyn_cast<Attribute>(value))
      slot->word = toWord(constant);
  }
  return slot;
}

Interpreter::Slots Interpreter::getSlots(ArrayRef<OpFoldResult> values) {
  return llvm::map_to_vector(
      values, [&](OpFoldResult value) { return getSlot(value); });
}

Interpreter::Slots Interpreter::getSlots(ValueRange values) {
  return getSlots(llvm::to_vector_of<OpFoldResult>(values));
}

SmallVector<int64_t> Interpreter::readIntegers(ArrayRef<Slot *> slots) {
  return llvm::map_to_vector(slots,
                             [](Slot *slot) { return slot->word.integer; });
}

bool Interpreter::allocate(Slot *slot, ArrayRef<int64_t> shape) {
  int64_t size = 1;
  for (int64_t extent : shape)
    if (extent < 0 || llvm::MulOverflow(size, extent, size))
      return false;
  // Copying a word takes far less time than a step.
  if (size > wordsLeft || !spend(size / 8))
    return false;
  wordsLeft -= size;
  auto storage = std::make_shared<Storage>();
  storage->shape.assign(shape.begin(), shape.end());
  storage->words.resize(size);
  storage->wordsLeft = &wordsLeft;
  slot->storage = std::move(storage);
  return true;
}

bool Interpreter::copy(Slot *slot, const Slot *source,
                       ArrayRef<int64_t> shape) {
  if (!allocate(slot, shape) ||
      slot->storage->words.size() != source->storage->words.size())
    return false;
  llvm::copy(source->storage->words, slot->storage->words.begin());
  return true;
}

Interpreter::Step Interpreter::prepare(Operation *op) {
  if (auto check = dyn_cast<cf::AssertOp>(op))
    return
        [holds = getSlot(check.getArg())] { return holds->word.integer != 0; };
  if (isa<scf::SCFDialect>(op->getDialect()))
    return prepareControlFlow(op);
  auto isScalar = [](Type type) { return type.isIntOrIndexOrFloat(); };
  if (llvm::all_of(op->getOperandTypes(), isScalar) &&
      llvm::all_of(op->getResultTypes(), isScalar) && op->getNumResults() == 1)
    return prepareScalarOp(op);
  return prepareTensorOp(op);
}

Interpreter::Step Interpreter::prepare(Block &block) {
  // A tensor's memory is given back after its last use.
  DenseMap<Value, Operation *> lastUsers;
  for (Operation &op : block)
    op.walk([&](Operation *user) {
      for (Value operand : user->getOperands())
        if (isa<ShapedType>(operand.getType()) &&
            operand.getParentBlock() == &block)
          lastUsers[operand] = &op;
    });
  DenseMap<Operation *, Slots> dying;
  for (auto [value, user] : lastUsers)
    dying[user].push_back(getSlot(value));

  std::vector<Step> steps;
  for (Operation &op : block.without_terminator()) {
    if (!steps.emplace_back(prepare(&op)))
      return nullptr;
    for (Slot *slot : dying.lookup(&op))
      steps.emplace_back([slot] {
        slot->storage = nullptr;
        return true;
      });
  }
  return [this, steps = std::move(steps)] {
    return spend(static_cast<int64_t>(steps.size()) + 1) &&
           llvm::all_of(steps, [](const Step &step) { return step(); });
  };
}

Interpreter::Step Interpreter::prepareTransfer(ValueRange sources,
                                               ValueRange targets) {
  // A target may be among the sources.
  return [from = getSlots(sources), to = getSlots(targets)] {
    auto values = llvm::to_vector<8>(llvm::make_pointee_range(from));
    for (auto [slot, value] : llvm::zip_equal(to, values))
      *slot = std::move(value);
    return true;
  };
}

Interpreter::Step Interpreter::prepareControlFlow(Operation *op) {
  // Runs a block, and passes what it yields to `targets`.
  auto prepareYielding = [&](Block &block, ValueRange targets) -> Step {
    Step body = prepare(block);
    if (!body)
      return nullptr;
    Step yield = prepareTransfer(
        block.getTerminator()->getOperands().take_back(targets.size()),
        targets);
    return [body, yield] { return body() && yield(); };
  };
  return TypeSwitch<Operation *, Step>(op)
      .Case([&](scf::IfOp branch) -> Step {
        Step first = prepareYielding(*branch.thenBlock(), branch.getResults());
        Step second = [] { return true; };
        if (branch.elseBlock())
          second = prepareYielding(*branch.elseBlock(), branch.getResults());
        if (!first || !second)
          return nullptr;
        return [first, second, condition = getSlot(branch.getCondition())] {
          return condition->word.integer != 0 ? first() : second();
        };
      })
      .Case([&](scf::ForOp loop) -> Step {
        Step body = prepareYielding(*loop.getBody(), loop.getRegionIterArgs());
        if (!body)
          return nullptr;
        return [body,
                enter = prepareTransfer(loop.getInitArgs(),
                                        loop.getRegionIterArgs()),
                leave = prepareTransfer(loop.getRegionIterArgs(),
                                        loop.getResults()),
                bounds = getSlots(loop->getOperands().take_front(3)),
                counter = getSlot(loop.getInductionVar())] {
          int64_t &index = counter->word.integer;
          bool goesOn = enter();
          for (index = bounds[0]->word.integer;
               goesOn && index < bounds[1]->word.integer;
               index += bounds[2]->word.integer)
            goesOn = body();
          return goesOn && leave();
        };
      })
      .Case([&](scf::WhileOp loop) -> Step {
        Step test =
            prepareYielding(*loop.getBeforeBody(), loop.getAfterArguments());
        Step body =
            prepareYielding(*loop.getAfterBody(), loop.getBeforeArguments());
        if (!test || !body)
          return nullptr;
        return [test, body,
                enter =
                    prepareTransfer(loop.getInits(), loop.getBeforeArguments()),
                leave = prepareTransfer(loop.getAfterArguments(),
                                        loop.getResults()),
                again = getSlot(loop.getConditionOp().getCondition())] {
          bool goesOn = enter() && test();
          while (goesOn && again->word.integer != 0)
            goesOn = body() && test();
          return goesOn && leave();
        };
      })
      .Default([](Operation *) { return nullptr; });
}

FailureOr<SmallVector<ElementsAttr>> Interpreter::evaluate(Block &block) {
  Step run = prepare(block);
  if (!run || !run())
    return failure();
  return llvm::map_to_vector(
      block.getTerminator()->getOperands(), [&](Value result) {
        const Storage &storage = *getSlot(result)->storage;
        return writeWords(
            storage.words,
            cast<ShapedType>(result.getType()).clone(storage.shape));
      });
}
