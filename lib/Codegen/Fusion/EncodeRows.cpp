//===- EncodeRows.cpp - Inputs as narrow integers -------------------------===//

#include "../Support/KernelBuilding.h"
#include "Encoding.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::pdop;

namespace {

/// Builds what one element of a kernel computes from its row of a tensor.
class RowBuilder : public ImplicitLocOpBuilder {
public:
  RowBuilder(OpBuilder &builder, Value tensor, ValueRange indices,
             int64_t depth)
      : ImplicitLocOpBuilder(tensor.getLoc(), builder), tensor(tensor),
        indices(indices), depth(depth) {}

  Value buildExactStep();
  Value buildStep();
  Value buildWord(Encoding encoding, Value steps);

private:
  Value number(float value) {
    return create<arith::ConstantOp>(getF32FloatAttr(value));
  }
  Value word(uint32_t value) {
    return create<arith::ConstantIntOp>(value, getI32Type());
  }
  Value bitsOf(float value) { return word(llvm::bit_cast<uint32_t>(value)); }
  Value index(int64_t value) { return create<arith::ConstantIndexOp>(value); }
  Value toBits(Value x) { return create<arith::BitcastOp>(getI32Type(), x); }
  Value toFloat(Value x) { return create<arith::BitcastOp>(getF32Type(), x); }
  Value read(Value source, Value position);
  /// `combine` gets the result so far and the next item.
  Value reduce(Value start, function_ref<Value(Value, Value)> combine);

  Value tensor;
  ValueRange indices;
  int64_t depth;
};

} // namespace

Value RowBuilder::read(Value source, Value position) {
  SmallVector<Value> place(indices);
  place.back() = position;
  return create<tensor::ExtractOp>(source, place);
}

Value RowBuilder::reduce(Value start,
                         function_ref<Value(Value, Value)> combine) {
  auto [begin, end, step] = std::array{index(0), index(depth), index(1)};
  auto loop = create<scf::ForOp>(begin, end, step, start);
  InsertionGuard guard(*this);
  setInsertionPointToStart(loop.getBody());
  create<scf::YieldOp>(
      combine(loop.getRegionIterArg(0), read(tensor, loop.getInductionVar())));
  return loop.getResult(0);
}

/// 1, or NaN if the row has one.
Value RowBuilder::buildExactStep() {
  Value sum = reduce(number(0), [&](Value partial, Value item) -> Value {
    return create<arith::AddFOp>(partial, item);
  });
  Value zero = create<arith::SubFOp>(sum, sum);
  return create<arith::AddFOp>(zero, number(1));
}

/// Squares could overflow or vanish, so the row is first divided by a power of
/// two near its largest item.
Value RowBuilder::buildStep() {
  Value exponentBits = bitsOf(std::numeric_limits<float>::infinity());
  Value power =
      reduce(bitsOf(0x1p-100), [&](Value largest, Value item) -> Value {
        return create<arith::MaxSIOp>(
            largest, create<arith::AndIOp>(toBits(item), exponentBits));
      });
  power = create<arith::MinSIOp>(power, bitsOf(0x1p126));
  Value inverse = toFloat(create<arith::SubIOp>(bitsOf(0x1p127), power));
  Value squares = reduce(number(0), [&](Value sum, Value item) -> Value {
    Value scaled = create<arith::MulFOp>(item, inverse);
    return create<math::FmaOp>(scaled, scaled, sum);
  });
  Value norm =
      create<math::SqrtOp>(create<arith::MaximumFOp>(squares, number(1)));
  Value step = create<arith::MulFOp>(norm, number(1 / kRowNorm));
  return create<arith::MulFOp>(step, toFloat(power));
}

/// In a row with an infinite step, an infinity becomes a small integer and the
/// other items vanish. Each sum then has the sign that it should.
Value RowBuilder::buildWord(Encoding encoding, Value steps) {
  using Limits = std::numeric_limits<float>;
  Value scale;
  if (!encoding.isExact) {
    Value step = read(steps, index(0));
    scale = create<arith::DivFOp>(number(1), step);
    scale = create<arith::MaximumFOp>(scale, number(Limits::min()));
  }
  Value rounder = number(kRounder + static_cast<float>(encoding.offset));
  int64_t bits = 32 / encoding.parts;
  Value result;
  for (int64_t part = 0; part < encoding.parts; ++part) {
    Value item =
        read(tensor, create<arith::AddIOp>(
                         indices.back(), index(part * depth / encoding.parts)));
    if (scale) {
      item = create<arith::MinimumFOp>(item, number(Limits::max()));
      item = create<arith::MaximumFOp>(item, number(Limits::lowest()));
      item = create<math::FmaOp>(item, scale, rounder);
    } else {
      item = create<arith::AddFOp>(item, rounder);
    }
    item = toBits(item);
    if (part + 1 < encoding.parts)
      item = create<arith::AndIOp>(
          item, word(llvm::maskTrailingOnes<uint32_t>(bits)));
    result = part == 0
                 ? item
                 : create<arith::OrIOp>(
                       result, create<arith::ShLIOp>(item, word(part * bits)));
  }
  return result;
}

Encoded<Value> pdop::encodeRows(ImplicitLocOpBuilder &b, Value tensor,
                                int64_t depth, Encoding encoding,
                                StringRef label) {
  SmallVector<OpFoldResult> sizes =
      tensor::getMixedSizes(b, b.getLoc(), tensor);
  auto buildRows = [&](StringRef what, int64_t length, Type type,
                       function_ref<Value(RowBuilder &)> element) {
    sizes.back() = b.getIndexAttr(length);
    Value destination = b.create<tensor::EmptyOp>(sizes, type);
    return buildKernel(b, b.getLoc(), destination,
                       (what + " of " + label).str(),
                       [&](OpBuilder &nested,
                           ValueRange indices) -> SmallVector<Value> {
                         RowBuilder row(nested, tensor, indices, depth);
                         return {element(row)};
                       })
        .getResult(0);
  };
  Value steps = buildRows("steps", 1, b.getF32Type(), [&](RowBuilder &row) {
    return encoding.isExact ? row.buildExactStep() : row.buildStep();
  });
  Value words = buildRows(
      "integers", depth / encoding.parts, b.getI32Type(),
      [&](RowBuilder &row) { return row.buildWord(encoding, steps); });
  return {words, steps, nullptr};
}
