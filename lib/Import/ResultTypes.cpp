//===- ResultTypes.cpp - Result types from shape rules --------------------===//

#include "ResultTypes.h"

#include "PdOp/Analysis/ShapeAnalysis.h"

using namespace mlir;
using namespace mlir::pdop;

RankedTensorType pdop::getPlaceholderType(MLIRContext *context) {
  // `dropExtents` never gives a static extent.
  return RankedTensorType::get({0}, Float32Type::get(context));
}

RankedTensorType pdop::dropExtents(RankedTensorType type) {
  return type.clone(SmallVector<int64_t>(type.getRank(), ShapedType::kDynamic));
}

static LogicalResult adoptTypes(Operation *op, ArrayRef<SymbolicType> results) {
  if (results.size() != op->getNumResults())
    return op->emitOpError("should have ") << results.size() << " results";
  for (auto [result, inferred] : llvm::zip_equal(op->getResults(), results)) {
    auto declared = cast<RankedTensorType>(result.getType());
    RankedTensorType type = inferred.getType();
    // Paddle gives some predicates, such as `any`, their operand's type.
    if (type.getElementType().isInteger(1))
      declared = declared.clone(type.getElementType());
    if (result.getType() != getPlaceholderType(op->getContext()) &&
        dropExtents(declared) != dropExtents(type))
      return op->emitOpError("result ")
             << result.getResultNumber() << " has the type " << declared
             << ", but its operands give " << type;
    result.setType(type);
  }
  return success();
}

LogicalResult pdop::inferResultTypes(func::FuncOp function) {
  // This is all that a shape rule relies on. The full verifier must wait, since
  // it applies each rule to nothing but the types of the op's operands.
  for (Operation &op : function.front().without_terminator())
    if (failed(op.getName().verifyInvariants(&op)))
      return failure();

  FailureOr<ShapeTable> shapes = analyzeShapes(function, adoptTypes);
  if (failed(shapes))
    return failure();
  refineResultTypes(function, *shapes);
  return success();
}
