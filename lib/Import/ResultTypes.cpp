//===- ResultTypes.cpp - Result types from shape rules --------------------===//

#include "ResultTypes.h"

#include "PdOp/Analysis/ShapeAnalysis.h"
#include "PdOp/Dialect/PdOp/Constants.h"
#include "PdOp/Dialect/PdOp/Interfaces.h"
#include "PdOp/Dialect/PdOp/Ops/Binary.h"
#include "PdOp/Dialect/PdOp/Ops/ControlFlow.h"
#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "PdOp/Dialect/PdOp/Ops/Sampling.h"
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

/// Whether the file may be wrong about the element type of `op`'s result.
/// Paddle gives some predicates, such as `any`, their operand's type. It does
/// the same for `exp` and the logarithms of integers, and so for what they flow
/// into. The index results of `unique` it leaves at the default, `f32`.
static bool mayBeMistyped(Operation *op, Type declared, Type inferred,
                          const DenseSet<Value> &retyped) {
  auto isRetyped = [&](Value operand) { return retyped.contains(operand); };
  return inferred.isInteger(1) || llvm::any_of(op->getOperands(), isRetyped) ||
         (op->getNumResults() > 1 && declared.isF32() &&
          inferred.isSignlessInteger()) ||
         (op->hasTrait<Elementwise>() && inferred.isF32() &&
          declared.isSignlessInteger() &&
          declared == getElementTypeOrSelf(op->getOperand(0)));
}

/// Whether the file may be wrong about the rank. Paddle takes any `affine_grid`
/// of a computed shape to be for volumes.
static bool mayBeMisranked(Operation *op, const DenseSet<Value> &retyped) {
  return isa<AffineGridOp>(op) ||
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
    Type element = type.getElementType();
    if (declared.getElementType() != element &&
        mayBeMistyped(op, declared.getElementType(), element, retyped)) {
      declared = declared.clone(element);
      retyped.insert(result);
    }
    if (declared.getRank() != type.getRank() && mayBeMisranked(op, retyped)) {
      declared = declared.clone(type.getShape());
      retyped.insert(result);
    }
    // Paddle declares anything for an optional result that was not asked for.
    bool isOmitted = result.getResultNumber() > 0 && result.use_empty() &&
                     llvm::is_contained(type.getShape(), 0);
    if (!isOmitted &&
        result.getType() != getPlaceholderType(op->getContext()) &&
        dropExtents(declared) != dropExtents(type))
      return op->emitOpError("result ")
             << result.getResultNumber() << " has the type " << declared
             << ", but its operands give " << type;
    result.setType(type);
    if (auto loop = dyn_cast<WhileOp>(op))
      loop.getBody()->getArgument(result.getResultNumber()).setType(type);
  }
  return success();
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
  for (Block *block : getGraphBlocks(function.getBody()))
    for (Operation &op : block->without_terminator())
      if (failed(op.getName().verifyInvariants(&op)))
        return failure();

  DenseSet<Value> retyped;
  function.walk([&](WhileOp loop) { promoteInitialNumbers(loop, retyped); });
  FailureOr<ShapeTable> shapes = analyzeShapes(
      function, [&](Operation *op, ArrayRef<SymbolicType> results) {
        return adoptTypes(op, results, retyped);
      });
  if (failed(shapes))
    return failure();
  refineResultTypes(function, *shapes);
  return success();
}
