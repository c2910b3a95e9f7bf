//===- PdOpToLinalg.h - Patterns from pd_op to linalg -----------*- C++ -*-===//

#ifndef PDOP_CONVERSION_PDOPTOLINALG_PDOPTOLINALG_H
#define PDOP_CONVERSION_PDOPTOLINALG_PDOPTOLINALG_H

#include "PdOp/Conversion/LoweredShapes.h"
#include "mlir/Transforms/DialectConversion.h"

namespace mlir::pdop {

/// What the patterns share while they convert one function. They keep tensor
/// types, and so need no type converter.
struct LinalgConversion {
  /// Decomposes the function's composite ops, finds its shapes and emits its
  /// checks, or reports why not. Nothing but the conversion may change the
  /// function afterwards.
  static FailureOr<LinalgConversion> prepare(func::FuncOp function,
                                             bool isForKernels = false);

  std::unique_ptr<LoweredShapes> shapes;
  /// See the option `for-kernels` of `--convert-pd-to-linalg`.
  bool isForKernels;
};

/// Adds what `prepare` and the patterns build, for `getDependentDialects`.
void insertLinalgConversionDialects(DialectRegistry &registry);

/// Makes `pd_op` illegal, and all that the patterns build legal.
void configurePdOpToLinalgTarget(const LinalgConversion &conversion,
                                 ConversionTarget &target);

/// Adds the patterns of every family. `conversion` must outlive them.
void populatePdOpToLinalgPatterns(LinalgConversion &conversion,
                                  RewritePatternSet &patterns);

// Each family has a function too, such as `populateMatmulToLinalgPatterns`.
#define PDOP_LINALG_FAMILY(NAME)                                               \
  void populate##NAME##ToLinalgPatterns(LinalgConversion &conversion,          \
                                        RewritePatternSet &patterns);
#include "PdOp/Conversion/PdOpToLinalg/Families.def"

} // namespace mlir::pdop

#endif // PDOP_CONVERSION_PDOPTOLINALG_PDOPTOLINALG_H
