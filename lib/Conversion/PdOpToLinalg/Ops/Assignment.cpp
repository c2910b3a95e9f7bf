//===- Assignment.cpp - Lowering writes to part of a tensor ---------------===//

#include "PdOp/Dialect/PdOp/Ops/Assignment.h"

#include "../Lowering.h"
#include "PdOp/Dialect/PdOp/Ops/Array.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::pdop;

/// Bufferization does this in place, unless `whole` is read afterwards.
static Value insertPart(Lowering &lowering, Value part, Value whole,
                        ArrayRef<DimExpr> offsets, ArrayRef<DimExpr> strides) {
  Dims sizes = lowering.getShape(part);
  Type type =
      SymbolicType{getElementTypeOrSelf(part), sizes, std::nullopt}.getType();
  return lowering.create<tensor::InsertSliceOp>(
      lowering.createOrFold<tensor::CastOp>(type, part), whole,
      lowering.getSizes(offsets), lowering.getSizes(sizes),
      lowering.getSizes(strides));
}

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
  return spans.empty()
             ? part
             : insertPart(lowering, part, op.getX(), offsets, strides);
}

static Value lowerArrayWrite(ArrayWriteOp op, Lowering &lowering) {
  Dims shape = lowering.getShape(op.getOut());
  Dims offsets(shape.size(), 0);
  Dims strides(shape.size(), 1);
  Value array = lowering.empty(shape, op.getType().getElementType());
  if (DimExpr length = lowering.getShape(op.getArray()).front(); length != 0) {
    shape.front() = length;
    // An empty array may have other extents, but then nothing is read.
    Value old =
        lowering.generate(shape, op.getType().getElementType(),
                          [&](ScalarBuilder &b, ValueRange indices) {
                            return Lowering::extract(b, op.getArray(), indices);
                          });
    array = insertPart(lowering, old, array, offsets, strides);
  }
  offsets.front() =
      lowering.getTable().getContents(op.getI()).value_or(Dims{0}).front();
  shape.front() = 1;
  return insertPart(lowering, lowering.reshape(op.getX(), shape), array,
                    offsets, strides);
}

void pdop::addAssignmentLowerings(LoweringTable &table) {
  table.add<ArrayWriteOp>(lowerArrayWrite);
  table.add<SetValueWithTensorOp>(lowerSetValue);
}
