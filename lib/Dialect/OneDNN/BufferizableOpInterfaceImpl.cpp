//===- BufferizableOpInterfaceImpl.cpp - Bufferising oneDNN ops -----------===//

#include "PdOp/Dialect/OneDNN/BufferizableOpInterfaceImpl.h"

#include "PdOp/Dialect/OneDNN/OneDNN.h"
#include "mlir/Dialect/Bufferization/IR/DstBufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::bufferization;
using namespace mlir::pdop::onednn;

/// Returns `buffer` if it is dense, and otherwise an uninitialised dense buffer
/// of its shape.
static FailureOr<Value> getDenseStandIn(OpBuilder &builder, Location loc,
                                        Value buffer,
                                        const BufferizationOptions &options) {
  auto type = cast<MemRefType>(buffer.getType());
  if (type.getLayout().isIdentity())
    return buffer;
  SmallVector<Value> dynamicExtents;
  for (int64_t axis : llvm::seq(type.getRank()))
    if (type.isDynamicDim(axis))
      dynamicExtents.push_back(
          builder.create<memref::DimOp>(loc, buffer, axis));
  return options.createAlloc(
      builder, loc, MemRefType::Builder(type).setLayout({}), dynamicExtents);
}

namespace {

template <typename OpT>
struct PrimitiveModel
    : DstBufferizableOpInterfaceExternalModel<PrimitiveModel<OpT>, OpT> {
  bool bufferizesToMemoryRead(Operation *op, OpOperand &operand,
                              const AnalysisState &) const {
    return !cast<DestinationStyleOpInterface>(op).isDpsInit(&operand);
  }

  LogicalResult bufferize(Operation *op, RewriterBase &rewriter,
                          const BufferizationOptions &options) const {
    Location loc = op->getLoc();
    SmallVector<Value> operands = op->getOperands();
    Value result;
    bool copiedWeights = false;
    for (OpOperand &operand : op->getOpOperands()) {
      if (!isa<TensorType>(operand.get().getType()))
        continue;
      FailureOr<Value> buffer = getBuffer(rewriter, operand.get(), options);
      if (failed(buffer))
        return failure();
      FailureOr<Value> dense = getDenseStandIn(rewriter, loc, *buffer, options);
      if (failed(dense))
        return failure();
      operands[operand.getOperandNumber()] = *dense;

      if (cast<DestinationStyleOpInterface>(op).isDpsInit(&operand)) {
        result = *buffer;
      } else if (*dense != *buffer) {
        if (failed(options.createMemCpy(rewriter, loc, *buffer, *dense)))
          return failure();
        copiedWeights |= operand.getOperandNumber() == kWeightsOperand;
      }
    }

    auto onBuffers =
        rewriter.create<OpT>(loc, TypeRange(), operands, op->getAttrs());
    // A copy has no stable address to cache the packed weights under.
    if constexpr (!llvm::is_one_of<OpT, BinaryOp, PoolingOp>::value)
      if (copiedWeights)
        onBuffers.setConstantWeights(false);
    if (onBuffers.getDestination() != result &&
        failed(options.createMemCpy(rewriter, loc, onBuffers.getDestination(),
                                    result)))
      return failure();
    replaceOpWithBufferizedValues(rewriter, op, result);
    return success();
  }

  static constexpr unsigned kWeightsOperand = 1;
};

} // namespace

template <typename... OpTs>
static void attachPrimitiveModels(MLIRContext &context) {
  (OpTs::template attachInterface<PrimitiveModel<OpTs>>(context), ...);
}

void mlir::pdop::onednn::registerBufferizableOpInterfaceExternalModels(
    DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, OneDNNDialect *) {
    context->loadDialect<memref::MemRefDialect>();
    attachPrimitiveModels<BinaryOp, ConvolutionOp, DeconvolutionOp, MatmulOp,
                          PoolingOp>(*context);
  });
}
