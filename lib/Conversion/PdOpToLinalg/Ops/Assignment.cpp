//===- Assignment.cpp - Lowering writes to part of a tensor ---------------===//

#include "PdOp/Dialect/PdOp/Ops/Assignment.h"

#include "../Lowering.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::pdop;

/// A negative step writes the values backwards, from the other end.
static Value lowerSetValue(SetValueWithTensorOp op, Lowering &lowering) {
  SmallVector<SetValueWithTensorOp::Span> spans =
      op.getSpans(lowering.getTable());
  Dims offsets;
  Dims sizes;
  Dims strides;
  for (const auto &[first, count, step, valuesAxis] : spans) {
    offsets.push_back(step > 0 ? first
                               : max(first + max(count - 1, 0) * step, 0));
    sizes.push_back(lowering.getTable().simplify(count));
    strides.push_back(std::abs(step));
  }

  Dims given = lowering.getShape(op.getValues());
  auto readValue = [&](ScalarBuilder &b, ValueRange indices) {
    SmallVector<Value> source(given.size(), lowering.getIndex(0));
    for (auto [span, size, position] : llvm::zip_equal(spans, sizes, indices)) {
      if (!span.valuesAxis)
        continue;
      Value index = position;
      if (span.step < 0)
        index = b.create<arith::SubIOp>(lowering.getIndex(size - 1), index);
      if (const DimExpr &extent = given[*span.valuesAxis]; extent != size)
        index = b.createOrFold<arith::MulIOp>(
            index, lowering.getIndex(min(max(extent - 1, 0), 1)));
      source[*span.valuesAxis] = index;
    }
    return Lowering::extract(b, op.getValues(), source);
  };
  Value part =
      lowering.generate(sizes, op.getType().getElementType(), readValue);
  return spans.empty() ? part
                       : lowering.insert(part, op.getX(), offsets, strides);
}

void pdop::populateAssignmentToLinalgPatterns(LinalgConversion &conversion,
                                              RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<SetValueWithTensorOp>(lowerSetValue);
}
