//===- Weights.h - The .pdiparams file --------------------------*- C++ -*-===//

#ifndef PDOP_LIB_IMPORT_WEIGHTS_H
#define PDOP_LIB_IMPORT_WEIGHTS_H

#include "PdOp/Import/ModelFiles.h"
#include "mlir/IR/BuiltinAttributeInterfaces.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/Error.h"

#include <map>
#include <string>

namespace mlir::pdop {

struct StoredParameter {
  /// As the program records it. The file has the last word.
  RankedTensorType type;
  /// The `pd_op.parameter` ops that wait for its value.
  SmallVector<Operation *, 1> ops;
};

/// The file's records have no names: they follow the byte order of the
/// parameters' names, as this map does.
using StoredParameters = std::map<std::string, StoredParameter>;

/// Checks the weights in `file` against `parameters`, and gives each of their
/// ops its value.
llvm::Error loadWeights(const ModelFile &file,
                        const StoredParameters &parameters);

} // namespace mlir::pdop

#endif // PDOP_LIB_IMPORT_WEIGHTS_H
