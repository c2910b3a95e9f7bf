//===- BuildId.h - Telling builds of the compiler apart ---------*- C++ -*-===//

#ifndef PDOP_LIB_EXECUTION_BUILDID_H
#define PDOP_LIB_EXECUTION_BUILDID_H

#include <string>

namespace mlir::pdop {

/// Differs between any two builds that could compile a model differently, and
/// is the same wherever one build is installed.
std::string getBuildId();

} // namespace mlir::pdop

#endif // PDOP_LIB_EXECUTION_BUILDID_H
