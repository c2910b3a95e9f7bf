//===- Padding.cpp - Lowering borders -------------------------------------===//

#include "PdOp/Dialect/PdOp/Ops/Padding.h"

#include "../Lowering.h"
#include "../ScalarFormula.h"
#include "PdOp/Dialect/PdOp/Constants.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::pdop;

/// Padding reads an element even where it discards it. So if a padded axis
/// turns out to be empty, this stands in a tensor that has elements.
static Value makeReadable(Lowering &lowering, Value x, const Margins &margins) {
  Dims input = lowering.getShape(x);
  Dims readable = input;
  DimExpr shortest = 1;
  for (auto [extent, margin] : llvm::zip_equal(readable, margins)) {
    if (margin.isEmpty())
      continue;
    shortest = min(shortest, extent);
    extent = max(extent, 1);
  }
  if (shortest == 1)
    return x;
  Type type = getElementTypeOrSelf(x);
  auto buildStandIn = [&] {
    return lowering.generate(
        readable, type, [&](ScalarBuilder &b, ValueRange) -> Value {
          return b.create<arith::ConstantOp>(getZero(type));
        });
  };
  if (shortest == 0)
    return buildStandIn();

  Value isEmpty = Scalar(lowering, lowering.getIndex(shortest)) < 1;
  auto choice =
      lowering.create<scf::IfOp>(x.getType(), isEmpty, /*withElseRegion=*/true);
  OpBuilder::InsertionGuard guard(lowering);
  lowering.setInsertionPointToStart(choice.thenBlock());
  lowering.create<scf::YieldOp>(
      lowering.createOrFold<tensor::CastOp>(x.getType(), buildStandIn()));
  lowering.setInsertionPointToStart(choice.elseBlock());
  lowering.create<scf::YieldOp>(x);
  return choice.getResult(0);
}

static Value padWithValue(Lowering &lowering, Value x, Value result,
                          const Margins &margins, Value padding) {
  Dims input = lowering.getShape(x);
  Value readable = makeReadable(lowering, x, margins);
  return lowering.generate(
      lowering.getShape(result), getElementTypeOrSelf(x),
      [&](ScalarBuilder &b, ValueRange indices) -> Value {
        SmallVector<Value> source(indices);
        Value inside = b.create<arith::ConstantOp>(b.getBoolAttr(true));
        for (auto [index, extent, margin] :
             llvm::zip_equal(source, input, margins)) {
          if (margin.isEmpty())
            continue;
          Scalar place = Scalar(b, index) - lowering.getIndex(margin.before);
          // Kernels know this test, and skip it for tiles that reach no
          // padding.
          Scalar fits(b,
                      b.create<arith::CmpIOp>(arith::CmpIPredicate::ult, place,
                                              lowering.getIndex(extent)));
          index = choose(fits, place, place.like(0));
          inside = both(fits, inside);
        }
        return choose({b, inside}, Lowering::extract(b, readable, source),
                      padding);
      });
}

static Value lowerPad(PadOp op, Lowering &lowering) {
  Value value = op.getPadValue();
  SmallVector<Value> origin(getRank(value), lowering.getIndex(0));
  Value padding =
      convertScalar(lowering, Lowering::extract(lowering, value, origin),
                    getElementTypeOrSelf(value), op.getType().getElementType());
  return padWithValue(lowering, op.getX(), op.getOut(), op.getMargins(),
                      padding);
}

/// The element of an axis that a padded `index` repeats.
static Scalar foldIntoAxis(Lowering &lowering, StringRef mode, Scalar index,
                           const DimExpr &before, const DimExpr &extent) {
  if (mode == "circular") {
    DimExpr period = max(extent, 1);
    return (index + lowering.getIndex(mod(-before, period))) %
           lowering.getIndex(period);
  }
  Scalar place = index - lowering.getIndex(before);
  if (mode == "replicate")
    return clampTo(place, lowering.getIndex(extent - 1));
  Scalar last(index.getBuilder(), lowering.getIndex(extent - 1));
  return minimum(absolute(place), last * 2 - place);
}

static Value lowerPad3d(Pad3dOp op, Lowering &lowering) {
  Margins margins = op.getMargins(lowering.getTable());
  if (op.getMode() == "constant") {
    auto type =
        RankedTensorType::get({}, getSignless(op.getType().getElementType()));
    Value padding = lowering.create<arith::ConstantOp>(
        makeSplat(type, op.getPadValue()).getSplatValue<TypedAttr>());
    return padWithValue(lowering, op.getX(), op.getOut(), margins, padding);
  }
  Dims input = lowering.getShape(op.getX());
  return lowering.rearrange(op.getX(), lowering.getShape(op.getOut()),
                            [&](ScalarBuilder &b, SmallVector<Value> &indices) {
                              for (auto [index, extent, margin] :
                                   llvm::zip_equal(indices, input, margins))
                                if (!margin.isEmpty())
                                  index = foldIntoAxis(lowering, op.getMode(),
                                                       {b, index},
                                                       margin.before, extent);
                            });
}

void pdop::populatePaddingToLinalgPatterns(LinalgConversion &conversion,
                                           RewritePatternSet &patterns) {
  LoweringRules rules(conversion, patterns);
  rules.add<PadOp>(lowerPad);
  rules.add<Pad3dOp>(lowerPad3d);
}
