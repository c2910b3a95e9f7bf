//===- PdOpToOneDNN.h - Patterns from pd_op to onednn -----------*- C++ -*-===//

#ifndef PDOP_CONVERSION_PDOPTOONEDNN_PDOPTOONEDNN_H
#define PDOP_CONVERSION_PDOPTOONEDNN_PDOPTOONEDNN_H

#include "PdOp/Conversion/LoweredShapes.h"
#include "mlir/Transforms/DialectConversion.h"

namespace mlir::pdop {

/// What the patterns share while they convert one function. It must outlive
/// them and their target.
struct OneDNNConversion {
  /// From `LoweredShapes::prepare`.
  LoweredShapes &shapes;
  /// Whether to take only the ops that should run faster than generated code.
  bool isSelective;
};

/// Adds the patterns of every family. Makes illegal the ops that they convert,
/// and makes legal the rest of `pd_op` and all that they build.
void populatePdOpToOneDNNPatterns(OneDNNConversion &conversion,
                                  RewritePatternSet &patterns,
                                  ConversionTarget &target);

// These add one family's patterns, and decide the legality of its ops alone.

void populateArithmeticToOneDNNPatterns(OneDNNConversion &conversion,
                                        RewritePatternSet &patterns,
                                        ConversionTarget &target);
void populateConvolutionToOneDNNPatterns(OneDNNConversion &conversion,
                                         RewritePatternSet &patterns,
                                         ConversionTarget &target);
void populateMatmulToOneDNNPatterns(OneDNNConversion &conversion,
                                    RewritePatternSet &patterns,
                                    ConversionTarget &target);
void populatePoolingToOneDNNPatterns(OneDNNConversion &conversion,
                                     RewritePatternSet &patterns,
                                     ConversionTarget &target);

} // namespace mlir::pdop

#endif // PDOP_CONVERSION_PDOPTOONEDNN_PDOPTOONEDNN_H
