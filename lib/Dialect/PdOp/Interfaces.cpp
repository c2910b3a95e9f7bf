//===- Interfaces.cpp - The uses of a shape rule --------------------------===//

#include "PdOp/Dialect/PdOp/Interfaces.h"

#include "PdOp/Dims/SizeEmitter.h"

using namespace mlir;
using namespace mlir::pdop;

#include "PdOp/Dialect/PdOp/Interfaces.cpp.inc"

LogicalResult pdop::detail::verifyShapeRule(Operation *op) {
  ShapeTable table;
  ShapeContext context(table, op);
  if (failed(cast<SymbolicShapeOpInterface>(op).inferSymbolicShapes(context)))
    return failure();
  if (context.getResults().size() != op->getNumResults())
    return op->emitOpError("should have ")
           << context.getResults().size() << " results";
  for (auto [result, inferred] :
       llvm::zip_equal(op->getResults(), context.getResults())) {
    RankedTensorType expected = inferred.getType();
    if (getElementTypeOrSelf(result) != expected.getElementType() ||
        failed(verifyCompatibleShape(result.getType(), expected)))
      return op->emitOpError("result ")
             << result.getResultNumber() << " has the type " << result.getType()
             << ", but its operands give " << expected;
  }
  return success();
}

LogicalResult
pdop::detail::inferTypes(StringRef opName, std::optional<Location> loc,
                         function_ref<LogicalResult(ShapeContext &)> rule,
                         SmallVectorImpl<Type> &types) {
  ShapeTable table;
  ShapeContext context(table, opName, loc);
  if (failed(rule(context)))
    return failure();
  for (const SymbolicType &result : context.getResults())
    types.push_back(result.getType());
  return success();
}

/// Whether only running its op reveals the shape of `result`.
static bool hasUnknownExtent(Value result, ShapeTable &table) {
  return llvm::any_of(table.getShape(result), [&](const DimExpr &extent) {
    Atom atom = extent.getAtom();
    return atom && atom->isSymbol() &&
           table.getOrigin(atom->symbol).value == result;
  });
}

LogicalResult pdop::detail::reifyShapes(Operation *op, OpBuilder &builder,
                                        ReifiedRankedShapedTypeDims &shapes) {
  ShapeTable table;
  ShapeContext context(table, op);
  if (failed(cast<SymbolicShapeOpInterface>(op).inferSymbolicShapes(context)))
    return failure();
  for (auto [result, inferred] :
       llvm::zip_equal(op->getResults(), context.getResults()))
    table.bind(result, inferred);

  // Such an extent is a `tensor.dim` of the result, which a caller that wants
  // to replace one would then try to replace in turn.
  for (Value result : op->getResults())
    if (!result.use_empty() && hasUnknownExtent(result, table))
      return failure();

  DimEmitter emitter = makeSymbolReader(table);
  for (Value result : op->getResults()) {
    SmallVector<OpFoldResult> &shape = shapes.emplace_back();
    for (auto [declared, extent] :
         llvm::zip_equal(cast<ShapedType>(result.getType()).getShape(),
                         table.getShape(result))) {
      if (ShapedType::isDynamic(declared))
        shape.push_back(emitter.emit(builder, op->getLoc(), extent));
      else
        shape.push_back(builder.getIndexAttr(declared));
    }
  }
  return success();
}

SmallVector<int64_t> pdop::detail::getIntegers(ArrayAttr list) {
  SmallVector<int64_t> values;
  for (Attribute item : list)
    values.push_back(cast<IntegerAttr>(item).getInt());
  return values;
}

FailureOr<SmallVector<Type>> pdop::inferDraftTypes(Operation *draft) {
  ShapeTable table;
  ShapeContext context(table, draft);
  // A shape rule relies on the op's invariants.
  if (failed(draft->getName().verifyInvariants(draft)) ||
      failed(
          cast<SymbolicShapeOpInterface>(draft).inferSymbolicShapes(context)) ||
      context.hasFailed())
    return failure();
  return llvm::map_to_vector(
      context.getResults(),
      [](const SymbolicType &result) -> Type { return result.getType(); });
}
