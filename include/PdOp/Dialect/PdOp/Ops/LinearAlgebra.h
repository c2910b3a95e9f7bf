//===- LinearAlgebra.h - Inverses, distances and norms of matrices -*- C++
//-*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_LINEARALGEBRA_H
#define PDOP_DIALECT_PDOP_OPS_LINEARALGEBRA_H

#include "PdOp/Dialect/PdOp/Interfaces.h"

#define GET_OP_CLASSES
#include "PdOp/Dialect/PdOp/Ops/LinearAlgebra.h.inc"

#endif // PDOP_DIALECT_PDOP_OPS_LINEARALGEBRA_H
