//===- BufferizableOpInterfaceImpl.cpp - Bufferising rt.resize ------------===//

#include "PdOp/Dialect/Rt/Rt.h"
#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::bufferization;
using namespace mlir::pdop::rt;

static MemRefType getDenseType(Value tensor) {
  auto type = cast<ShapedType>(tensor.getType());
  return MemRefType::get(type.getShape(), type.getElementType());
}

namespace {

/// The op counts as updating its source in place, so that a loop carries the
/// result without copying it.
struct ResizeModel
    : BufferizableOpInterface::ExternalModel<ResizeModel, ResizeOp> {
  bool bufferizesToMemoryRead(Operation *, OpOperand &,
                              const AnalysisState &) const {
    return true;
  }
  bool bufferizesToMemoryWrite(Operation *, OpOperand &,
                               const AnalysisState &) const {
    return true;
  }
  AliasingValueList getAliasingValues(Operation *op, OpOperand &,
                                      const AnalysisState &) const {
    return {{op->getResult(0), BufferRelation::Equivalent}};
  }
  FailureOr<BaseMemRefType> getBufferType(Operation *, Value result,
                                          const BufferizationOptions &,
                                          SmallVector<Value> &) const {
    return cast<BaseMemRefType>(getDenseType(result));
  }

  LogicalResult bufferize(Operation *op, RewriterBase &rewriter,
                          const BufferizationOptions &options) const {
    auto resize = cast<ResizeOp>(op);
    FailureOr<Value> buffer = getBuffer(rewriter, resize.getSource(), options);
    if (succeeded(buffer))
      buffer = castOrReallocMemRefValue(
          rewriter, *buffer, getDenseType(resize.getSource()), options);
    if (failed(buffer))
      return failure();
    replaceOpWithNewBufferizedOp<ResizeOp>(rewriter, op, getDenseType(resize),
                                           *buffer, resize.getExtents());
    return success();
  }
};

} // namespace

void mlir::pdop::rt::registerBufferizableOpInterfaceExternalModels(
    DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, RtDialect *) {
    context->loadDialect<memref::MemRefDialect>();
    ResizeOp::attachInterface<ResizeModel>(*context);
  });
}
