//===- Interpreter.h - Running lowered code at compile time -----*- C++ -*-===//

#ifndef PDOP_LIB_EVALUATION_INTERPRETER_H
#define PDOP_LIB_EVALUATION_INTERPRETER_H

#include "Words.h"

#include "mlir/IR/AffineExpr.h"
#include "mlir/IR/Block.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/OpDefinition.h"

#include <deque>
#include <vector>

namespace mlir::pdop {

/// Runs the upstream ops that lowering gives. Each op is first turned into a
/// closure over the slots of its operands and results.
class Interpreter {
public:
  explicit Interpreter(int64_t maxSteps) : stepsLeft(maxSteps) {}

  /// Returns the operands of the block's terminator. Fails silently on an op
  /// that it does not know, a failed check, or too much work or memory.
  FailureOr<SmallVector<ElementsAttr>> evaluate(Block &block);

private:
  /// A tensor or a buffer, in row-major order.
  struct Storage {
    ~Storage() { *wordsLeft += static_cast<int64_t>(words.size()); }

    SmallVector<int64_t> shape;
    std::vector<Word> words;
    int64_t *wordsLeft;
  };
  struct Slot {
    Word word{};
    std::shared_ptr<Storage> storage;
  };
  /// Returns whether to go on. A null step stands for an unknown op.
  using Step = std::function<bool()>;
  using Slots = SmallVector<Slot *>;

  Slot *getSlot(OpFoldResult value);
  Slots getSlots(ArrayRef<OpFoldResult> values);
  Slots getSlots(ValueRange values);
  static SmallVector<int64_t> readIntegers(ArrayRef<Slot *> slots);
  bool spend(int64_t steps) { return (stepsLeft -= steps) >= 0; }
  /// Gives `slot` new storage that holds zeros, if the limits allow.
  bool allocate(Slot *slot, ArrayRef<int64_t> shape);
  /// Gives `slot` the elements of `source`, in a shape with as many.
  bool copy(Slot *slot, const Slot *source, ArrayRef<int64_t> shape);

  Step prepare(Operation *op);
  /// Leaves out the terminator.
  Step prepare(Block &block);
  Step prepareTransfer(ValueRange sources, ValueRange targets);
  Step prepareControlFlow(Operation *op);
  // See Scalars.cpp and Tensors.cpp.
  Step prepareScalarOp(Operation *op);
  Step prepareFolder(Operation *op);
  Step prepareTensorOp(Operation *op);
  Step prepareElementAccess(Value tensor, ValueRange indices, Value element,
                            bool writes);
  Step prepareSlice(Operation *op);
  Step prepareLoopNest(Operation *op);

  int64_t stepsLeft;
  int64_t wordsLeft = int64_t{1} << 27;
  std::deque<Slot> slots;
  DenseMap<void *, Slot *> slotOf;
  /// The place in the loops of the `linalg` op that is running.
  SmallVector<int64_t> loopIndices;
};

/// The symbols follow the dimensions in `operands`. Fails on a division by a
/// number that is not positive.
std::optional<int64_t> evaluateAffine(AffineExpr expr,
                                      ArrayRef<int64_t> operands,
                                      unsigned dimensions);

} // namespace mlir::pdop

#endif // PDOP_LIB_EVALUATION_INTERPRETER_H
