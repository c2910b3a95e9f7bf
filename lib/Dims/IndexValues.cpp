//===- IndexValues.cpp - Index values as expressions, and back ------------===//

#include "PdOp/Dims/IndexValues.h"

#include "PdOp/Dims/IndexArithmetic.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::pdop;

IndexValues::IndexValues()
    : emitter(DimEmitter::Style::Arith,
              [this](OpBuilder &, Location, unsigned symbol) {
                return values[symbol];
              }) {}

DimExpr IndexValues::lookUp(OpFoldResult index, Interval range) {
  if (std::optional<int64_t> constant = getConstantIntValue(index))
    return *constant;
  auto [entry, isNew] = symbols.try_emplace(index.get<Value>());
  if (isNew) {
    entry->second = DimExpr::symbol(values.size(), range);
    values.push_back(entry->first);
  }
  return entry->second;
}

DimExpr IndexValues::addPlaceholder() {
  values.push_back(nullptr);
  return DimExpr::symbol(values.size() - 1);
}

DimExpr IndexValues::evaluate(Value index,
                              function_ref<bool(Operation *)> isOpen) {
  Operation *op = index.getDefiningOp();
  if (op && isOpen(op))
    if (std::optional<DimExpr> expr = evaluateIndexOp(
            op, [&](Value operand) { return evaluate(operand, isOpen); }))
      return *expr;
  return lookUp(index);
}
