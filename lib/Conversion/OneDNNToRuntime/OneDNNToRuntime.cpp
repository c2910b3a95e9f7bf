//===- OneDNNToRuntime.cpp - oneDNN ops to runtime calls ------------------===//

#include "PdOp/Conversion/OneDNNToRuntime/Passes.h"

#include "PdOp/Dialect/OneDNN/OneDNN.h"
#include "PdOp/Dialect/Rt/Rt.h"
#include "PdOp/Runtime/OneDNNAbi.h"
#include "mlir/Transforms/DialectConversion.h"

namespace mlir::pdop {
#define GEN_PASS_DEF_CONVERTONEDNNTORUNTIME
#include "PdOp/Conversion/OneDNNToRuntime/Passes.h.inc"
} // namespace mlir::pdop

using namespace mlir;
using namespace mlir::pdop;
using namespace mlir::pdop::onednn;

namespace wire = pdrt::onednn;

static wire::Algorithm translate(EltwiseAlgorithm algorithm) {
  switch (algorithm) {
  case EltwiseAlgorithm::Relu:
    return wire::Algorithm::Relu;
  case EltwiseAlgorithm::GeluTanh:
    return wire::Algorithm::GeluTanh;
  case EltwiseAlgorithm::HardSwish:
    return wire::Algorithm::HardSwish;
  case EltwiseAlgorithm::Logistic:
    return wire::Algorithm::Logistic;
  case EltwiseAlgorithm::Swish:
    return wire::Algorithm::Swish;
  case EltwiseAlgorithm::Tanh:
    return wire::Algorithm::Tanh;
  case EltwiseAlgorithm::Linear:
    return wire::Algorithm::Linear;
  }
  llvm_unreachable("unknown algorithm");
}

static wire::Algorithm translate(BinaryAlgorithm algorithm) {
  switch (algorithm) {
  case BinaryAlgorithm::Add:
    return wire::Algorithm::Add;
  case BinaryAlgorithm::Sub:
    return wire::Algorithm::Sub;
  case BinaryAlgorithm::Mul:
    return wire::Algorithm::Mul;
  case BinaryAlgorithm::Div:
    return wire::Algorithm::Div;
  }
  llvm_unreachable("unknown algorithm");
}

static wire::Algorithm translate(PoolingAlgorithm algorithm) {
  switch (algorithm) {
  case PoolingAlgorithm::AvgIncludePadding:
    return wire::Algorithm::PoolAvgIncludePadding;
  case PoolingAlgorithm::AvgExcludePadding:
    return wire::Algorithm::PoolAvgExcludePadding;
  }
  llvm_unreachable("unknown algorithm");
}

static wire::PostOp translatePostOp(Attribute postOp) {
  if (auto binary = dyn_cast<BinaryAttr>(postOp))
    return {translate(binary.getAlgorithm())};
  auto eltwise = cast<EltwiseAttr>(postOp);
  return {translate(eltwise.getAlgorithm()),
          eltwise.getAlpha().convertToFloat(),
          eltwise.getBeta().convertToFloat()};
}

template <typename OpT>
static void encodeEpilogue(OpT op, std::vector<int64_t> &constants) {
  ArrayAttr postOps = op.getPostOps();
  wire::encode(wire::Epilogue{op.getBias() != nullptr,
                              static_cast<int64_t>(postOps.size())},
               constants);
  for (Attribute postOp : postOps)
    wire::encode(translatePostOp(postOp), constants);
}

/// Serves both convolution and deconvolution.
template <typename OpT>
static void encodeAttributes(OpT op, std::vector<int64_t> &constants) {
  ArrayRef<int64_t> strides = op.getStrides();
  ArrayRef<int64_t> dilations = op.getDilations();
  wire::encode(wire::Convolution{{strides[0], strides[1]},
                                 {dilations[0], dilations[1]},
                                 op.getGroupsAttr().getInt()},
               constants);
  encodeEpilogue(op, constants);
}

static void encodeAttributes(MatmulOp op, std::vector<int64_t> &constants) {
  wire::encode(wire::Matmul{op.getTransposeLhs(), op.getTransposeRhs()},
               constants);
  encodeEpilogue(op, constants);
}

static void encodeAttributes(PoolingOp op, std::vector<int64_t> &constants) {
  wire::encode(wire::Pooling{translate(op.getAlgorithm())}, constants);
}

static void encodeAttributes(BinaryOp op, std::vector<int64_t> &constants) {
  wire::encode(wire::Binary{translate(op.getAlgorithm()),
                            static_cast<int64_t>(op.getShape().size())},
               constants);
}

namespace {

template <typename OpT>
class PrimitiveToInvoke : public OpRewritePattern<OpT> {
public:
  PrimitiveToInvoke(MLIRContext *context, StringRef function)
      : OpRewritePattern<OpT>(context), function(function) {}

  LogicalResult matchAndRewrite(OpT op,
                                PatternRewriter &rewriter) const override {
    if (!op.hasPureBufferSemantics())
      return rewriter.notifyMatchFailure(op, "is not bufferised");

    // The runtime takes the op's operands in order, but the indices first.
    SmallVector<Value> arguments = op->getOperands();
    auto *firstBuffer = std::stable_partition(
        arguments.begin(), arguments.end(),
        [](Value argument) { return argument.getType().isIndex(); });
    wire::Signature signature{firstBuffer - arguments.begin(),
                              arguments.end() - firstBuffer,
                              /*constantWeights=*/false};
    if constexpr (!llvm::is_one_of<OpT, BinaryOp, PoolingOp>::value)
      signature.constantWeights = op.getConstantWeights();

    std::vector<int64_t> constants;
    wire::encode(signature, constants);
    encodeAttributes(op, constants);
    rewriter.replaceOpWithNewOp<rt::InvokeOp>(
        op, function, constants, arguments,
        op.getLabel().value_or(OpT::getOperationName()));
    return success();
  }

private:
  StringRef function;
};

struct ConvertOneDNNToRuntimePass
    : pdop::impl::ConvertOneDNNToRuntimeBase<ConvertOneDNNToRuntimePass> {
  void runOnOperation() override {
    MLIRContext *context = &getContext();
    RewritePatternSet patterns(context);
    patterns.add<PrimitiveToInvoke<BinaryOp>>(context, "pdrtBinary");
    patterns.add<PrimitiveToInvoke<ConvolutionOp>>(context, "pdrtConvolution");
    patterns.add<PrimitiveToInvoke<DeconvolutionOp>>(context,
                                                     "pdrtDeconvolution");
    patterns.add<PrimitiveToInvoke<MatmulOp>>(context, "pdrtMatmul");
    patterns.add<PrimitiveToInvoke<PoolingOp>>(context, "pdrtPooling");

    ConversionTarget target(*context);
    target.addIllegalDialect<OneDNNDialect>();
    target.addLegalOp<rt::InvokeOp>();
    if (failed(applyPartialConversion(getOperation(), target,
                                      std::move(patterns))))
      signalPassFailure();
  }
};

} // namespace
