//===- RaggedArrays.h - Arrays whose items differ in shape ------*- C++ -*-===//

#ifndef PDOP_LIB_IMPORT_RAGGEDARRAYS_H
#define PDOP_LIB_IMPORT_RAGGEDARRAYS_H

#include "mlir/IR/Operation.h"

namespace mlir::pdop {

/// Finds the arrays whose items may differ in shape: those with a dynamic
/// extent that are never stacked. Pads their items, and gives each array a
/// second one for the items' own extents. The ops need not be verified, and the
/// types of new ones are left to be inferred.
void padRaggedArrays(Operation *function);

} // namespace mlir::pdop

#endif // PDOP_LIB_IMPORT_RAGGEDARRAYS_H
