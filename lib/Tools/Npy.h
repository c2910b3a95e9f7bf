//===- Npy.h - NumPy's .npy files -------------------------------*- C++ -*-===//

#ifndef PDOP_TOOLS_PD_TRANSLATE_NPY_H
#define PDOP_TOOLS_PD_TRANSLATE_NPY_H

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/Support/Error.h"

namespace mlir::pdop {

/// Reads an array of either byte order, in C or Fortran order.
llvm::Expected<DenseElementsAttr> readNpyFile(StringRef path,
                                              MLIRContext *context);

} // namespace mlir::pdop

#endif // PDOP_TOOLS_PD_TRANSLATE_NPY_H
