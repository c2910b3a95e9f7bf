//===- ConstantConvolution.cpp - A constant filter ------------------------===//

#include "ConstantConvolution.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pdop;

std::optional<ConstantConvolution>
ConstantConvolution::match(linalg::Conv2DNhwcHwcfOp op) {
  auto fill = op.getOutputs().front().getDefiningOp<linalg::FillOp>();
  auto transpose = op.getInputs()[1].getDefiningOp<linalg::TransposeOp>();
  auto isF32 = [](Type type) { return getElementTypeOrSelf(type).isF32(); };
  Attribute constant;
  if (!llvm::all_of(op->getOperandTypes(), isF32) ||
      !matchPattern(op.getStrides(), m_One()) ||
      !matchPattern(op.getDilations(), m_One()) || !fill ||
      !matchPattern(fill.value(), m_AnyZeroFloat()) ||
      !fill.output().getDefiningOp<tensor::EmptyOp>() || !transpose ||
      !transpose.getPermutation().equals({2, 3, 1, 0}) ||
      !matchPattern(transpose.getInput(), m_Constant(&constant)))
    return std::nullopt;

  std::optional<ConstantData> data = ConstantData::get(constant);
  if (!data || data->isSplat ||
      !llvm::isAddrAligned(llvm::Align::Of<float>(), data->bytes.data()))
    return std::nullopt;
  return ConstantConvolution{
      op,
      fill.output().getDefiningOp<tensor::EmptyOp>(),
      transpose.getInput(),
      data->type.getShape(),
      {reinterpret_cast<const float *>(data->bytes.data()),
       data->bytes.size() / sizeof(float)}};
}
