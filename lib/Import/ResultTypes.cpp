//===- ResultTypes.cpp - Result types from shape rules --------------------===//

#include "ResultTypes.h"

#include "PdOp/Analysis/ShapeAnalysis.h"
#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Interfaces.h"
#include "PdOp/Dialect/PdOp/Ops/Binary.h"
#include "PdOp/Dialect/PdOp/Ops/ControlFlow.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "PdOp/Dialect/PdOp/Ops/Manipulation.h"
#include "PdOp/Dialect/PdOp/Ops/Unary.h"

using namespace mlir;
using namespace mlir::pdop;

RankedTensorType pdop::getPlaceholderType(MLIRContext *context) {
  // `dropExtents` never gives a static extent.
  return RankedTensorType::get({0}, Float32Type::get(context));
}

RankedTensorType pdop::dropExtents(RankedTensorType type) {
  return type.clone(SmallVector<int64_t>(type.getRank(), ShapedType::kDynamic));
}

RankedTensorType pdop::dropExtentsOfData(RankedTensorType type) {
  bool isList = type.getRank() == 1 && type.getElementType().isInteger() &&
                type.getDimSize(0) > 0;
  return isList ? type : dropExtents(type);
}

/// Whether the file may be wrong about a result's element type, where it is
/// right about the op's operands. Paddle gives some predicates, such as `any`,
/// their operand's type. It does the same for `exp` and the logarithms of
/// integers.
static bool mayBeMistyped(Operation *op, Type declared, Type inferred) {
  return inferred.isInteger(1) ||
         (op->hasTrait<Elementwise>() && inferred.isF32() &&
          declared.isSignlessInteger() &&
          declared == getElementTypeOrSelf(op->getOperand(0)));
}

/// Whether the file may be wrong about all of a result's type. Nothing checks a
/// result that is not read, and a mistake spreads to the ops that read it.
static bool mayBeMisdeclared(OpResult result, const DenseSet<Value> &retyped) {
  Operation *op = result.getOwner();
  // Paddle's translation of a legacy slice keeps the axes that it removes.
  auto slice = dyn_cast<SliceOp>(op);
  return op->hasTrait<Misdeclared>() || result.use_empty() ||
         result.getType() == getPlaceholderType(op->getContext()) ||
         (slice && !slice.getDecreaseAxis().empty()) ||
         llvm::any_of(op->getOperands(),
                      [&](Value operand) { return retyped.contains(operand); });
}

static LogicalResult adoptTypes(Operation *op, ArrayRef<SymbolicType> results,
                                DenseSet<Value> &retyped) {
  if (results.size() != op->getNumResults())
    return op->emitOpError("should have ") << results.size() << " results";
  for (auto [result, inferred] : llvm::zip_equal(op->getResults(), results)) {
    auto declared = cast<RankedTensorType>(result.getType());
    RankedTensorType type = inferred.getType();
    if (dropExtents(declared) != dropExtents(type)) {
      if (!mayBeMisdeclared(result, retyped) &&
          !(declared.getRank() == type.getRank() &&
            mayBeMistyped(op, declared.getElementType(),
                          type.getElementType())))
        return op->emitOpError("result ")
               << result.getResultNumber() << " has the type " << declared
               << ", but its operands give " << type;
      retyped.insert(result);
    }
    result.setType(type);
    if (auto loop = dyn_cast<WhileOp>(op))
      loop.getBody()->getArgument(result.getResultNumber()).setType(type);
  }
  return success();
}

/// Paddle carries every variable that a loop assigns. One that is never read
/// starts from a stand-in, whose type may be wrong.
static void ignoreUnreadValues(WhileOp loop) {
  Operation *yield = loop.getBody()->getTerminator();
  for (auto [carried, result] :
       llvm::zip_equal(loop.getBody()->getArguments(), loop.getResults()))
    if (carried.use_empty() && result.use_empty())
      yield->setOperand(1 + carried.getArgNumber(), carried);
}

/// In Python, a total may start as a number and become a tensor. Paddle then
/// declares the number's type throughout. Starts the loop from a tensor that
/// broadcasts as the number does.
static void promoteInitialNumbers(WhileOp loop, DenseSet<Value> &retyped) {
  for (auto [init, carried, next, result] :
       llvm::zip_equal(loop.getInitsMutable(), loop.getBody()->getArguments(),
                       loop.getNextValues(), loop.getResults())) {
    RankedTensorType type = dropExtents(cast<RankedTensorType>(next.getType()));
    Type element = type.getElementType();
    // A conversion to an integer could change the number.
    bool keepsValue =
        isa<FloatType>(element) || element == getElementTypeOrSelf(carried);
    if (getRank(carried) > 0 || carried.getType() == type || !keepsValue)
      continue;
    OpBuilder builder(loop);
    Location loc = loop.getLoc();
    Value number = builder.create<CastOp>(loc, init.get(), element);
    Value one = builder.create<ConstantOp>(
        loc, makeSplat(type.clone(SmallVector<int64_t>(type.getRank(), 1)), 1));
    init.set(builder.create<MultiplyOp>(loc, type, number, one));
    for (Value promoted : {Value(carried), Value(result)}) {
      promoted.setType(type);
      retyped.insert(promoted);
    }
  }
}

LogicalResult pdop::inferResultTypes(func::FuncOp function) {
  // This is all that a shape rule relies on. The full verifier must wait, since
  // it applies each rule to nothing but the types of the op's operands.
  auto check = [](Operation *op) { return op->getName().verifyInvariants(op); };
  DenseSet<Value> retyped;
  WalkResult loops = function.walk([&](Operation *op) {
    if (isa<IfOp, WhileOp>(op) && failed(check(op)))
      return WalkResult::interrupt();
    if (auto loop = dyn_cast<WhileOp>(op)) {
      ignoreUnreadValues(loop);
      promoteInitialNumbers(loop, retyped);
    }
    return WalkResult::advance();
  });
  if (loops.wasInterrupted())
    return failure();
  auto adopt = [&](Operation *op, ArrayRef<SymbolicType> results) {
    return adoptTypes(op, results, retyped);
  };
  FailureOr<ShapeTable> shapes = analyzeShapes(function, {check, adopt});
  if (failed(shapes))
    return failure();
  refineResultTypes(function, *shapes);
  return success();
}
