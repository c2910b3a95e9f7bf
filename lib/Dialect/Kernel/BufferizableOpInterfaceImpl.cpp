//===- BufferizableOpInterfaceImpl.cpp - Bufferizing kernels --------------===//

#include "PdOp/Dialect/Kernel/Kernel.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/IR/DstBufferizableOpInterfaceImpl.h"

using namespace mlir;
using namespace mlir::bufferization;
using namespace mlir::pdop::kernel;

namespace {

struct ComputeModel
    : DstBufferizableOpInterfaceExternalModel<ComputeModel, ComputeOp> {
  bool bufferizesToMemoryRead(Operation *, OpOperand &,
                              const AnalysisState &) const {
    return false;
  }

  LogicalResult bufferize(Operation *op, RewriterBase &rewriter,
                          const BufferizationOptions &options) const {
    auto old = cast<ComputeOp>(op);
    SmallVector<Value> buffers;
    for (Value output : old.getOutputs()) {
      FailureOr<Value> buffer = getBuffer(rewriter, output, options);
      if (failed(buffer))
        return failure();
      buffers.push_back(*buffer);
    }
    auto kernel =
        rewriter.create<ComputeOp>(old.getLoc(), TypeRange(), buffers,
                                   old.getLabelAttr(), old.getTileAttr());
    kernel.getRegion().takeBody(old.getRegion());
    replaceOpWithBufferizedValues(rewriter, op, buffers);
    return success();
  }
};

} // namespace

void mlir::pdop::kernel::registerBufferizableOpInterfaceExternalModels(
    DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, KernelDialect *) {
    ComputeOp::attachInterface<ComputeModel>(*context);
  });
}
