//===- BufferizableOpInterfaceImpl.h - Bufferising oneDNN ops ---*- C++ -*-===//

#ifndef PDOP_DIALECT_ONEDNN_BUFFERIZABLEOPINTERFACEIMPL_H
#define PDOP_DIALECT_ONEDNN_BUFFERIZABLEOPINTERFACEIMPL_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::pdop::onednn {

void registerBufferizableOpInterfaceExternalModels(DialectRegistry &registry);

} // namespace mlir::pdop::onednn

#endif // PDOP_DIALECT_ONEDNN_BUFFERIZABLEOPINTERFACEIMPL_H
