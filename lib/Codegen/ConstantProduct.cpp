//===- ConstantProduct.cpp - Sums of products with constant weights -------===//

#include "ConstantProduct.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pdop;

std::optional<ConstantProduct> ConstantProduct::match(linalg::GenericOp op) {
  if (op.getNumResults() != 1 || op.getNumDpsInputs() < 2 ||
      op.getNumLoops() != 7 ||
      op.getIndexingMapsArray().back() !=
          AffineMap::getMultiDimIdentityMap(7, op.getContext())
              .getMajorSubMap(4) ||
      op.getIndexingMapsArray()[0].getNumResults() != 4 ||
      !op.getBody()->getArgument(0).getType().isF32())
    return std::nullopt;
  auto argument = [&](unsigned index) {
    return matchers::m_Val(op.getBody()->getArgument(index));
  };
  auto fill = op.getOutputs().front().getDefiningOp<linalg::FillOp>();
  Attribute constant;
  if (!fill || !matchPattern(fill.value(), m_AnyZeroFloat()) ||
      !fill.output().getDefiningOp<tensor::EmptyOp>() ||
      !matchPattern(op.getInputs()[1], m_Constant(&constant)) ||
      !matchPattern(
          op.getBody()->getTerminator()->getOperand(0),
          m_Op<arith::AddFOp>(argument(op.getNumDpsInputs()),
                              m_Op<arith::MulFOp>(argument(0), argument(1)))))
    return std::nullopt;

  std::optional<ConstantData> data = ConstantData::get(constant);
  if (!data || data->isSplat || data->type.getRank() != 4 ||
      !llvm::isAddrAligned(llvm::Align::Of<float>(), data->bytes.data()))
    return std::nullopt;
  return ConstantProduct{op,
                         fill.output().getDefiningOp<tensor::EmptyOp>(),
                         data->type.getShape(),
                         {reinterpret_cast<const float *>(data->bytes.data()),
                          data->bytes.size() / sizeof(float)}};
}

Value ConstantProduct::buildStep(ImplicitLocOpBuilder &b, Value destination,
                                 StringRef step, Element element) {
  return buildKernel(
             b, b.getLoc(), destination,
             (step + " of " + op.getDoc().value_or("a convolution")).str(),
             [&](OpBuilder &nested, ValueRange indices) -> SmallVector<Value> {
               ImplicitLocOpBuilder inner(b.getLoc(), nested);
               return {element(inner, indices)};
             })
      .getResult(0);
}
