//===- Creation.cpp - Lowering ops that make tensors ----------------------===//

#include "PdOp/Dialect/PdOp/Ops/Creation.h"

#include "../Lowering.h"
#include "PdOp/Dialect/PdOp/Constants.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pdop;

static Value lowerConstant(Operation *op, Lowering &lowering) {
  ElementsAttr value;
  matchPattern(op, m_Constant(&value));
  // Upstream's folders crash on reading an element of a resource.
  std::optional<ConstantData> data = ConstantData::get(value);
  if (data && value.getNumElements() <= ShapeTable::kMaxContents)
    value = DenseElementsAttr::getFromRawBuffer(data->type, data->bytes);
  return lowering.create<arith::ConstantOp>(value);
}

static Value lowerShape64(Shape64Op op, Lowering &lowering) {
  SmallVector<Value> extents;
  for (const DimExpr &extent : lowering.getShape(op.getInput()))
    extents.push_back(convertIndex(lowering, lowering.getIndex(extent),
                                   lowering.getI64Type()));
  return lowering.create<tensor::FromElementsOp>(op.getType(), extents);
}

void pdop::populateCreationToLinalgPatterns(LinalgConversion &conversion,
                                            RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<ConstantOp>(lowerConstant);
  rules.add<FullIntArrayOp>(lowerConstant);
  rules.add<FullOp>(lowerConstant);
  rules.add<ParameterOp>(lowerConstant);
  rules.add<Shape64Op>(lowerShape64);
}
