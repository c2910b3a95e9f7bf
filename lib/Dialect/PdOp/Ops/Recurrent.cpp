//===- Recurrent.cpp - Recurrent layers -----------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Recurrent.h"

#include "PdOp/Dialect/PdOp/Formula.h"
#include "PdOp/Dialect/PdOp/Ops/Activation.h"
#include "PdOp/Dialect/PdOp/Ops/Assignment.h"
#include "PdOp/Dialect/PdOp/Ops/ControlFlow.h"
#include "PdOp/Dialect/PdOp/Ops/Manipulation.h"
#include "PdOp/Dialect/PdOp/Ops/Matmul.h"
#include "PdOp/Dialect/PdOp/Ops/Stacking.h"
#include "PdOp/Dialect/PdOp/Ops/Structure.h"

using namespace mlir;
using namespace mlir::pdop;

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/Recurrent.cpp.inc"

void pdop::detail::registerRecurrentOps(PdOpDialect &dialect) {
  dialect.addFamily<
#define GET_OP_LIST
#include "PdOp/Dialect/PdOp/Ops/Recurrent.cpp.inc"
      >();
}

//===----------------------------------------------------------------------===//
// The shape rule
//===----------------------------------------------------------------------===//

static int64_t countGates(StringRef mode) {
  if (mode == "LSTM")
    return 4;
  return mode == "GRU" ? 3 : 1;
}

static void requireRnnShape(Value tensor, ArrayRef<DimExpr> expected,
                            StringRef name, ShapeContext &context) {
  FailureOr<Dims> shape =
      context.getShape(tensor, static_cast<int64_t>(expected.size()), name);
  if (failed(shape))
    return;
  for (auto [extent, wanted] : llvm::zip_equal(*shape, expected))
    context.requireEqual(extent, wanted, "has a misshapen '" + name + "'");
}

LogicalResult RnnOp::inferShapes(Adaptor op, ShapeContext &context) {
  FailureOr<Dims> x = context.getShape(op.getX(), 3, "x");
  SmallVector<Value> floats{op.getX()};
  llvm::append_range(floats, op.getPreState());
  llvm::append_range(floats, op.getWeightList());
  FailureOr<Type> type = context.getElementType(floats);
  if (failed(x) || failed(type))
    return failure();
  if (!llvm::isUInt<31>(op.getHiddenSize()) || op.getHiddenSize() == 0 ||
      !llvm::isUInt<31>(op.getNumLayers()) || op.getNumLayers() == 0)
    return context.reject("needs a positive 'hidden_size' and 'num_layers'");
  if (!op.getIsTest() && op.getDropoutProb() != 0 && op.getNumLayers() > 1)
    return context.reject("does not support dropout in training mode");

  int64_t directions = op.getIsBidirec() ? 2 : 1;
  int64_t passes = op.getNumLayers() * directions;
  size_t states = op.getMode() == "LSTM" ? 2 : 1;
  ValueRange weights = op.getWeightList();
  if (op.getPreState().size() != states ||
      static_cast<int64_t>(weights.size()) != 4 * passes)
    return context.reject("needs " + Twine(states) + " states and " +
                          Twine(4 * passes) + " weights");

  DimExpr batch = (*x)[1];
  DimExpr hidden = op.getHiddenSize();
  DimExpr gates = hidden * countGates(op.getMode());
  context.requireEqual((*x)[2], op.getInputSize(),
                       "needs 'x' to have 'input_size' features");
  for (int64_t pass = 0; pass < passes; ++pass) {
    DimExpr features = pass < directions ? (*x)[2] : hidden * directions;
    requireRnnShape(weights[2 * pass], {gates, features}, "weight_list",
                    context);
    requireRnnShape(weights[2 * pass + 1], {gates, hidden}, "weight_list",
                    context);
  }
  for (Value bias : weights.drop_front(2 * passes))
    requireRnnShape(bias, gates, "weight_list", context);
  for (Value state : op.getPreState())
    requireRnnShape(state, {passes, batch, hidden}, "pre_state", context);
  if (Value lengths = op.getSequenceLength())
    requireRnnShape(lengths, batch, "sequence_length", context);

  (void)context.addResult(*type, {(*x)[0], batch, hidden * directions});
  // Paddle leaves the two results for training with its default type.
  Type unused = Float32Type::get(type->getContext());
  (void)context.addResult(unused, {});
  for (size_t i = 0; i < states; ++i)
    (void)context.addResult(*type, {passes, batch, hidden});
  return context.addResult(unused, {});
}

//===----------------------------------------------------------------------===//
// The decomposition
//===----------------------------------------------------------------------===//

namespace {

using Tensors = std::vector<Tensor>;

/// One layer's run over a sequence, in one direction.
class RecurrentPass {
public:
  RecurrentPass(RnnOp op, Formula &formula, int64_t index)
      : op(op), formula(formula), index(index),
        isBackward(op.getIsBidirec() && index % 2 == 1) {}

  /// Returns the last states, and then the output at every step.
  Tensors run(Tensor x);

private:
  enum Weight : uint8_t { Input, Hidden };

  Tensor getBias(Weight which);
  Tensor multiply(Tensor x, Weight which);
  Tensor getGate(Tensor gates, int64_t gate);
  Tensor takeRow(Tensor x, Tensor row);
  Tensors applyCell(Tensor projected, ArrayRef<Tensor> states);
  Tensors step(Tensor time, Tensor projections, Tensors carried);

  RnnOp op;
  Formula &formula;
  int64_t index;
  bool isBackward;
};

} // namespace

Tensor RecurrentPass::getBias(Weight which) {
  ValueRange weights = op.getWeightList();
  return formula(weights[weights.size() / 2 + 2 * index + which]).widened();
}

Tensor RecurrentPass::multiply(Tensor x, Weight which) {
  Tensor matrix = formula(op.getWeightList()[2 * index + which]).widened();
  return formula.create<MatmulOp>(x, matrix, /*transpose_x=*/false,
                                  /*transpose_y=*/true);
}

Tensor RecurrentPass::getGate(Tensor gates, int64_t gate) {
  Tensor start = formula.integers(gate * op.getHiddenSize());
  return slice(gates, 1, start,
               formula.integers((gate + 1) * op.getHiddenSize()));
}

Tensor RecurrentPass::takeRow(Tensor x, Tensor row) {
  SmallVector<int64_t> first{0};
  return formula.create<SliceOp>(x, row, row + 1, first, SmallVector<int64_t>(),
                                 first);
}

Tensors RecurrentPass::applyCell(Tensor projected, ArrayRef<Tensor> states) {
  auto sigmoid = [&](Tensor x) { return formula.create<SigmoidOp>(x); };
  Tensor recurrent = multiply(states[0], Hidden) + getBias(Hidden);
  if (op.getMode() == "GRU") {
    auto open = [&](int64_t gate) {
      Tensor fromInput = getGate(projected, gate);
      return sigmoid(fromInput + getGate(recurrent, gate));
    };
    Tensor reset = open(0);
    Tensor update = open(1);
    Tensor remembered = reset * getGate(recurrent, 2);
    Tensor candidate = tanh(getGate(projected, 2) + remembered);
    return {(states[0] - candidate) * update + candidate};
  }

  Tensor gates = recurrent + projected;
  if (op.getMode() == "RNN_TANH")
    return {tanh(gates)};
  if (op.getMode() == "RNN_RELU")
    return {formula.create<ReluOp>(gates)};
  Tensor input = sigmoid(getGate(gates, 0));
  Tensor kept = sigmoid(getGate(gates, 1)) * states[1];
  Tensor cell = input * tanh(getGate(gates, 2)) + kept;
  Tensor output = sigmoid(getGate(gates, 3));
  return {output * tanh(cell), cell};
}

Tensors RecurrentPass::step(Tensor time, Tensor projections, Tensors carried) {
  Tensors next = applyCell(takeRow(projections, time), carried);
  Tensor output = next.front();
  if (Value lengths = op.getSequenceLength()) {
    Tensor limits = unsqueeze(formula(lengths).to(time.getElementType()), 1);
    Tensor isActive = time < limits;
    output = where(isActive, output, 0);
    for (auto [state, previous] : llvm::zip(next, carried))
      state = where(isActive, state, previous);
  }
  Tensor one = formula.integers(1);
  SmallVector<int64_t> first{0};
  next.push_back(formula.create<SetValueWithTensorOp>(
      carried.back(), output, time, time + one, one, first, first));
  return next;
}

Tensors RecurrentPass::run(Tensor x) {
  // No step depends on another for this, so one product serves them all.
  Tensor projections = multiply(x, Input) + getBias(Input);

  Tensor steps = x.extent(0);
  // A state has the input's batch, and the output also its steps.
  auto spread = [&](Tensor value, ArrayRef<int64_t> axes) {
    Tensors extents;
    SmallVector<int64_t> shape;
    for (int64_t axis : axes) {
      extents.push_back(x.extent(axis));
      shape.push_back(x.getType().getDimSize(axis));
    }
    extents.push_back(formula.integers(op.getHiddenSize()));
    shape.push_back(op.getHiddenSize());
    return formula.create<ExpandOp>(x.getType().clone(shape), value,
                                    concat(extents, 0));
  };
  Tensor zero = formula.integers(0);
  SmallVector<Value> inits{zero};
  for (Value state : op.getPreState()) {
    Tensor row = takeRow(formula(state).widened(), formula.integers(index));
    inits.push_back(spread(row, {1}));
  }
  inits.push_back(spread(x.scalar(0), {0, 1}));

  OpBuilder &builder = formula.getBuilder();
  auto loop = builder.create<WhileOp>(
      formula.getLoc(), ValueRange(inits).getTypes(), zero < steps, inits);
  auto wrap = [&](ValueRange values) {
    Tensors tensors;
    for (Value value : values.drop_front())
      tensors.push_back(formula(value));
    return tensors;
  };

  OpBuilder::InsertionGuard guard(builder);
  Block *body = builder.createBlock(
      &loop.getRegion(), {}, loop.getResultTypes(),
      SmallVector<Location>(inits.size(), formula.getLoc()));
  Tensor count = formula(body->getArgument(0));
  Tensor nextCount = count + 1;
  SmallVector<Value> yielded{nextCount < steps, nextCount};
  llvm::append_range(yielded, step(isBackward ? steps - nextCount : count,
                                   projections, wrap(body->getArguments())));
  builder.create<YieldOp>(formula.getLoc(), yielded);
  return wrap(loop.getResults());
}

SmallVector<Value> RnnOp::decompose(Formula &formula) {
  Type type = getX().getType().getElementType();
  Tensor x = formula(getX()).widened();
  SmallVector<SmallVector<Value>> states(getState().size());
  int64_t directions = getIsBidirec() ? 2 : 1;
  for (int64_t layer = 0; layer < getNumLayers(); ++layer) {
    Tensors outputs;
    for (int64_t direction = 0; direction < directions; ++direction) {
      Tensors results =
          RecurrentPass(*this, formula, layer * directions + direction).run(x);
      outputs.push_back(results.back());
      for (auto [rows, last] : llvm::zip(states, results))
        rows.push_back(last);
    }
    x = concat(outputs, 2);
  }

  SmallVector<Value> results{x.to(type), nullptr};
  for (ValueRange rows : states)
    results.push_back(formula.create<StackOp>(rows, 0).to(type));
  results.push_back(nullptr);
  return results;
}
