//===- NarrowContractions.cpp - Sums of narrow integers -------------------===//

#include "../Support/KernelBuilding.h"
#include "Encoding.h"
#include "PdOp/Codegen/Passes.h"
#include "PdOp/Dialect/Rt/Rt.h"
#include "PdOp/Target/TargetCpu.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_NARROWCONTRACTIONS
#include "PdOp/Codegen/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;

namespace {

/// A contraction of a tensor's last axis with an axis of a constant, which also
/// runs along the last dimension of the kernel.
struct RowProduct {
  static std::optional<RowProduct> match(kernel::ContractOp sum);

  kernel::ComputeOp getKernel() const {
    return sum->getParentOfType<kernel::ComputeOp>();
  }
  int64_t getDepth() const { return data.type.getDimSize(axis); }

  kernel::ContractOp sum;
  tensor::ExtractOp input;
  tensor::ExtractOp weight;
  ConstantData data;
  /// The axis of the weights that the sum runs along.
  int64_t axis;
};

} // namespace

/// The position of the loop's index in a read whose other indices are the same
/// for each term.
static std::optional<int64_t> findSummedAxis(tensor::ExtractOp read,
                                             kernel::InnerLoop loop) {
  auto isInside = [&](Value index) {
    return index.getParentBlock() == loop.getBody();
  };
  OperandRange indices = read.getIndices();
  auto position = llvm::find(indices, loop.getIndex());
  if (position == indices.end() || llvm::count_if(indices, isInside) != 1)
    return std::nullopt;
  return position - indices.begin();
}

std::optional<RowProduct> RowProduct::match(kernel::ContractOp sum) {
  auto input = sum.getFactors()[0].getDefiningOp<tensor::ExtractOp>();
  auto weight = sum.getFactors()[1].getDefiningOp<tensor::ExtractOp>();
  if (!sum.getType().isF32() || !input || !weight || isRare(sum))
    return std::nullopt;
  auto buffer = weight.getTensor().getDefiningOp<bufferization::ToTensorOp>();
  auto constant =
      buffer ? buffer.getMemref().getDefiningOp<rt::WeightOp>() : nullptr;
  std::optional<ConstantData> data = ConstantData::get(
      constant && !constant.getStrides() ? constant.getValue() : Attribute());
  ValueRange dims =
      sum->getParentOfType<kernel::ComputeOp>().getBody()->getArguments();
  if (!data || data->isSplat || data->bytes.empty() || dims.empty() ||
      !llvm::is_contained(weight.getIndices(), dims.back()) ||
      llvm::is_contained(input.getIndices(), dims.back()))
    return std::nullopt;

  hoistIndexArithmetic(sum);
  std::optional<int64_t> axis = findSummedAxis(weight, sum);
  if (!axis ||
      findSummedAxis(input, sum) != input.getTensor().getType().getRank() - 1 ||
      !isConstantIntValue(sum.getBegin(), 0) ||
      !isConstantIntValue(sum.getEnd(), data->type.getDimSize(*axis)))
    return std::nullopt;
  return RowProduct{sum, input, weight, *data, *axis};
}

/// Of the rows that the kernel computes, those that share their weights. A
/// batch of images is often of one.
static double estimateSharingRows(RowProduct &product) {
  constexpr double kTypicalExtent = 64;
  kernel::ComputeOp kernel = product.getKernel();
  ArrayRef<int64_t> shape = kernel.getShape();
  double rows = 1;
  for (auto [extent, index] :
       llvm::zip_equal(shape, kernel.getBody()->getArguments())) {
    if (llvm::is_contained(product.weight.getIndices(), index))
      continue;
    if (!ShapedType::isDynamic(extent))
      rows *= static_cast<double>(extent);
    else if (index.getArgNumber() > 0 || shape.size() == 2)
      rows *= kTypicalExtent;
  }
  return std::max(rows, 1.0);
}

/// How many rows are encoded for each that is computed.
static double estimateInputRows(RowProduct &product) {
  double ratio = 1;
  for (auto [input, output] :
       llvm::zip(product.input.getTensor().getType().getShape().drop_back(),
                 product.getKernel().getShape().drop_back()))
    if (input > 0 && output > 0)
      ratio *= static_cast<double>(input) / static_cast<double>(output);
  return ratio;
}

/// Compares the times for one row, in multiply-adds of vectors.
static bool isFaster(RowProduct &product, Encoding encoding,
                     const TargetCpu &target) {
  constexpr double kWorthwhile = 0.9;
  constexpr double kFetchFromMemory = 16;
  constexpr double kScaleSum = 3;
  constexpr double kEncodeVector = 5;
  constexpr double kFinishRow = 25;
  double lanes = static_cast<double>(target.vectorBytes) / sizeof(float);
  auto depth = static_cast<double>(product.getDepth());
  double sums = std::ceil(static_cast<double>(std::max<int64_t>(
                              product.getKernel().getShape().back(), 1)) /
                          lanes);
  for (auto loop = product.sum->getParentOfType<scf::ForOp>();
       loop && product.getKernel()->isAncestor(loop);
       loop = loop->getParentOfType<scf::ForOp>())
    sums *= static_cast<double>(
        getConstantIntValue(loop.getUpperBound()).value_or(1));

  auto parts = static_cast<double>(encoding.parts);
  double fetch =
      static_cast<int64_t>(product.data.bytes.size()) > target.levelTwoBytes
          ? kFetchFromMemory / estimateSharingRows(product)
          : 0;
  double plain = sums * depth * std::max(1.0, fetch);
  double step = encoding.parts == 4 ? 1 : 2 / target.pairSpeed;
  double narrow = sums * depth * std::max(step, fetch) / parts +
                  sums * kScaleSum +
                  estimateInputRows(product) * (encoding.isExact ? 1 : 2) *
                      (depth / lanes * kEncodeVector + kFinishRow);
  return narrow < kWorthwhile * plain;
}

static std::optional<Encoding>
chooseEncoding(RowProduct &product, const TargetCpu &target, bool mayRound) {
  int64_t depth = product.getDepth();
  bool isExact = holdsBytes(product.input.getTensor()) &&
                 canEncodeWeights(product.data, /*isExact=*/true);
  Encoding encoding{isExact && target.hasDotProducts && depth % 4 == 0 ? 4 : 2,
                    isExact};
  if (encoding.parts == 4 && !target.isArm())
    encoding.offset = -INT8_MIN;
  if (depth % encoding.parts != 0 || depth == encoding.parts ||
      depth > kDeepestSum || !isFaster(product, encoding, target))
    return std::nullopt;
  if (isExact || (mayRound && product.sum.getInexact() &&
                  canEncodeWeights(product.data, /*isExact=*/false)))
    return encoding;
  return std::nullopt;
}

static Value buildWeight(ImplicitLocOpBuilder &b, ElementsAttr value) {
  if (!value)
    return nullptr;
  Value buffer = b.create<rt::WeightOp>(value);
  return b.create<bufferization::ToTensorOp>(buffer, /*restrict=*/true);
}

/// Replaces the contraction by one of words, and scales its result.
static void narrow(RowProduct &product, Encoding encoding,
                   const Encoded<Value> &rows) {
  kernel::ContractOp sum = product.sum;
  ImplicitLocOpBuilder b(sum.getLoc(), product.getKernel());
  Encoded<ElementsAttr> encoded =
      encodeWeights(product.data, product.axis, encoding);
  Encoded<Value> weights{buildWeight(b, encoded.words),
                         buildWeight(b, encoded.steps),
                         buildWeight(b, encoded.starts)};

  auto readLike = [&](tensor::ExtractOp read, Value tensor,
                      Value position) -> Value {
    SmallVector<Value> indices(read.getIndices());
    *llvm::find(indices, kernel::InnerLoop(sum).getIndex()) = position;
    return b.create<tensor::ExtractOp>(tensor, indices);
  };
  b.setInsertionPoint(sum);
  Value zero = b.create<arith::ConstantIndexOp>(0);
  Value start = weights.starts
                    ? readLike(product.weight, weights.starts, zero)
                    : b.create<arith::ConstantIntOp>(0, b.getI32Type());
  Value words = buildContraction(
      b, b.getLoc(), {b.getIndexAttr(product.getDepth() / encoding.parts)},
      start, sum.getInexact(), [&](OpBuilder &nested, ValueRange index) {
        OpBuilder::InsertionGuard guard(b);
        b.setInsertionPointToEnd(nested.getBlock());
        return std::array{readLike(product.input, rows.words, index[0]),
                          readLike(product.weight, weights.words, index[0])};
      });
  auto contraction = words.getDefiningOp<kernel::ContractOp>();
  contraction.setParts(encoding.parts);
  contraction.setSignedLhs(encoding.parts == 4 && encoding.offset == 0);

  Value total = b.create<arith::SIToFPOp>(b.getF32Type(), words);
  if (weights.steps)
    total = b.create<arith::MulFOp>(
        total, readLike(product.weight, weights.steps, zero));
  total = b.create<math::FmaOp>(
      total, readLike(product.input, rows.steps, zero), sum.getStart());
  sum.replaceAllUsesWith(total);
  sum.erase();
}

namespace {

struct NarrowContractions
    : pdop::impl::NarrowContractionsBase<NarrowContractions> {
  using Base::Base;

  void runOnOperation() override {
    std::optional<TargetCpu> target =
        TargetCpu::get(cpu, getOperation().getLoc());
    if (!target)
      return signalPassFailure();
    SmallVector<kernel::ContractOp> sums;
    getOperation().walk([&](kernel::ContractOp sum) { sums.push_back(sum); });

    // The three projections of attention read the same rows.
    DenseMap<std::tuple<Value, Block *, int64_t, int>, Encoded<Value>> shared;
    for (kernel::ContractOp sum : sums) {
      std::optional<RowProduct> product = RowProduct::match(sum);
      std::optional<Encoding> encoding =
          product ? chooseEncoding(*product, *target, inexact) : std::nullopt;
      if (!product || !encoding)
        continue;
      kernel::ComputeOp kernel = product->getKernel();
      Value tensor = product->input.getTensor();
      Encoded<Value> &rows = shared[{tensor, kernel->getBlock(),
                                     product->getDepth(), encoding->isExact}];
      if (!rows.words) {
        ImplicitLocOpBuilder b(kernel.getLoc(), kernel);
        rows = encodeRows(b, tensor, product->getDepth(), *encoding,
                          kernel.getLabel());
      }
      narrow(*product, *encoding, rows);
    }
  }
};

} // namespace
