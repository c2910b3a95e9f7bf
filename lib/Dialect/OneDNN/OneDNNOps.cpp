//===- OneDNNOps.cpp - Verifiers and interfaces of the oneDNN ops ---------===//

#include "PdOp/Dialect/OneDNN/OneDNN.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pdop::onednn;

static void
collectBufferEffects(DestinationStyleOpInterface op,
                     SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  for (OpOperand &operand : op->getOpOperands()) {
    if (!isa<MemRefType>(operand.get().getType()))
      continue;
    if (op.isDpsInit(&operand))
      effects.emplace_back(MemoryEffects::Write::get(), &operand, /*stage=*/0,
                           /*effectOnFullRegion=*/true);
    else
      effects.emplace_back(MemoryEffects::Read::get(), &operand);
  }
}

static LogicalResult
reifyDestinationShape(DestinationStyleOpInterface op, OpBuilder &builder,
                      ReifiedRankedShapedTypeDims &shapes) {
  for (OpResult result : op->getResults())
    shapes.push_back(tensor::getMixedSizes(builder, op.getLoc(),
                                           op.getTiedOpOperand(result)->get()));
  return success();
}

#define GET_OP_CLASSES
#include "PdOp/Dialect/OneDNN/OneDNNOps.cpp.inc"

//===----------------------------------------------------------------------===//
// Shared checks
//===----------------------------------------------------------------------===//

static ArrayRef<int64_t> getExtents(Value array) {
  return cast<ShapedType>(array.getType()).getShape();
}

static LogicalResult verifyEqualExtents(Operation *op, const Twine &what,
                                        int64_t actual, int64_t expected) {
  if (succeeded(verifyCompatibleDims({actual, expected})))
    return success();
  return op->emitOpError("expects ")
         << what << " to be " << expected << ", not " << actual;
}

static LogicalResult verifyCount(Operation *op, StringRef what,
                                 ValueRange operands, size_t expected) {
  if (operands.size() == expected)
    return success();
  return op->emitOpError("expects ")
         << expected << " " << what << " operands, not " << operands.size();
}

static LogicalResult verifyStorage(DestinationStyleOpInterface op) {
  if (op.hasPureTensorSemantics())
    return success();
  if (!op.hasPureBufferSemantics())
    return op.emitOpError("cannot mix tensors and memrefs");
  if (llvm::is_contained(op.getDpsInputs(), op.getDpsInits().front()))
    return op.emitOpError("cannot write to one of its inputs");
  return success();
}

/// Whether oneDNN's fast kernels can broadcast `operand` to `destination`.
static bool isPostOpShape(ArrayRef<int64_t> operand,
                          ArrayRef<int64_t> destination) {
  SmallVector<int64_t> scalar(destination.size(), 1);
  SmallVector<int64_t> perChannel = scalar;
  perChannel.back() = destination.back();
  return operand == ArrayRef(scalar) ||
         succeeded(verifyCompatibleShape(operand, perChannel)) ||
         succeeded(verifyCompatibleShape(operand, destination));
}

template <typename OpT>
static LogicalResult verifyEpilogue(OpT op) {
  ArrayRef<int64_t> destination = getExtents(op.getDestination());
  if (Value bias = op.getBias())
    if (failed(verifyEqualExtents(op, "the bias's length", getExtents(bias)[0],
                                  destination.back())))
      return failure();

  if (op.getPostOps().size() > kMaxPostOps)
    return op.emitOpError("has more than ") << kMaxPostOps << " post-ops";
  size_t binaryCount =
      llvm::count_if(op.getPostOps(), llvm::IsaPred<BinaryAttr>);
  if (failed(verifyCount(op, "post-op", op.getPostOpOperands(), binaryCount)))
    return failure();
  for (Value operand : op.getPostOpOperands())
    if (!isPostOpShape(getExtents(operand), destination))
      return op.emitOpError("expects a scalar, per-channel or full-size "
                            "post-op operand of the destination's rank, not ")
             << operand.getType();
  return success();
}

//===----------------------------------------------------------------------===//
// Convolutions
//===----------------------------------------------------------------------===//

/// The weights' first dimension spans the channels of `whole`, and their second
/// spans one group of the channels of `grouped`.
template <typename OpT>
static LogicalResult verifyConvolution(OpT op, StringRef wholeName, Value whole,
                                       StringRef groupedName, Value grouped) {
  ArrayRef<int64_t> weights = getExtents(op.getWeights());
  auto groups = static_cast<int64_t>(op.getGroups());
  if (!ShapedType::isDynamic(weights[0]) && weights[0] % groups != 0)
    return op.emitOpError("cannot split ")
           << weights[0] << " channels into " << groups << " groups";
  int64_t groupedChannels =
      ShapedType::isDynamic(weights[1]) ? weights[1] : weights[1] * groups;
  return failure(
      failed(verifyStorage(op)) ||
      failed(verifyCount(op, "padding", op.getPadding(), 4)) ||
      failed(verifyEqualExtents(op, "the destination's batch",
                                getExtents(op.getDestination())[0],
                                getExtents(op.getSource())[0])) ||
      failed(verifyEqualExtents(op, "the " + wholeName + "'s channels",
                                getExtents(whole).back(), weights[0])) ||
      failed(verifyEqualExtents(op, "the " + groupedName + "'s channels",
                                getExtents(grouped).back(), groupedChannels)) ||
      failed(verifyEpilogue(op)));
}

LogicalResult ConvolutionOp::verify() {
  return verifyConvolution(*this, "destination", getDestination(), "source",
                           getSource());
}

LogicalResult DeconvolutionOp::verify() {
  return verifyConvolution(*this, "source", getSource(), "destination",
                           getDestination());
}

//===----------------------------------------------------------------------===//
// MatmulOp
//===----------------------------------------------------------------------===//

static std::pair<int64_t, int64_t> getRowsAndColumns(ArrayRef<int64_t> shape,
                                                     bool transposed) {
  ArrayRef<int64_t> matrix = shape.take_back(2);
  return {matrix[transposed], matrix[!transposed]};
}

LogicalResult MatmulOp::verify() {
  ArrayRef<int64_t> lhs = getExtents(getLhs());
  ArrayRef<int64_t> rhs = getExtents(getRhs());
  ArrayRef<int64_t> result = getExtents(getDestination());
  if (lhs.size() < 2 || result.size() != lhs.size())
    return emitOpError(
        "expects a left operand and a destination of one rank, at least 2");
  if (rhs.size() != 2 && rhs.size() != lhs.size())
    return emitOpError(
        "expects a right operand of rank 2 or of the left one's rank");

  for (auto [axis, extent] : llvm::enumerate(result.drop_back(2))) {
    int64_t left = lhs[axis];
    int64_t right = rhs.size() == 2 ? 1 : rhs[axis];
    if (failed(verifyCompatibleDims(
            {left == 1 ? right : left, right == 1 ? left : right, extent})))
      return emitOpError("has batch extents that disagree in dimension ")
             << axis;
  }

  auto [lhsRows, lhsColumns] = getRowsAndColumns(lhs, getTransposeLhs());
  auto [rhsRows, rhsColumns] = getRowsAndColumns(rhs, getTransposeRhs());
  auto [rows, columns] = getRowsAndColumns(result, /*transposed=*/false);
  return failure(failed(verifyStorage(*this)) ||
                 failed(verifyEqualExtents(*this, "the right operand's rows",
                                           rhsRows, lhsColumns)) ||
                 failed(verifyEqualExtents(*this, "the destination's rows",
                                           rows, lhsRows)) ||
                 failed(verifyEqualExtents(*this, "the destination's columns",
                                           columns, rhsColumns)) ||
                 failed(verifyEpilogue(*this)));
}

//===----------------------------------------------------------------------===//
// PoolingOp
//===----------------------------------------------------------------------===//

LogicalResult PoolingOp::verify() {
  ArrayRef<int64_t> source = getExtents(getSource());
  ArrayRef<int64_t> result = getExtents(getDestination());
  return failure(failed(verifyStorage(*this)) ||
                 failed(verifyCount(*this, "window", getWindow(), 2)) ||
                 failed(verifyCount(*this, "stride", getStrides(), 2)) ||
                 failed(verifyCount(*this, "padding", getPadding(), 4)) ||
                 failed(verifyEqualExtents(*this, "the destination's batch",
                                           result.front(), source.front())) ||
                 failed(verifyEqualExtents(*this, "the destination's channels",
                                           result.back(), source.back())));
}

//===----------------------------------------------------------------------===//
// BinaryOp
//===----------------------------------------------------------------------===//

LogicalResult BinaryOp::verify() {
  if (getShape().size() > kMaxBinaryRank)
    return emitOpError("expects a shape of rank at most ") << kMaxBinaryRank;
  auto lhs = cast<ShapedType>(getLhs().getType());
  auto result = cast<ShapedType>(getDestination().getType());
  auto countElements = [](ShapedType type) {
    return type.hasStaticShape() ? type.getNumElements() : ShapedType::kDynamic;
  };
  return failure(
      failed(verifyStorage(*this)) ||
      failed(verifyCount(*this, "right shape", getRhsShape(),
                         getShape().size())) ||
      failed(verifyEqualExtents(*this, "the left operand's size",
                                countElements(lhs), countElements(result))));
}
