//===- Tools.h - The commands inside libpdop ----------------------*- C -*-===//
//
// Each is the work of a command, which thus needs no copy of MLIR. They take
// over the process and may end it, so they are no part of the C API.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_C_TOOLS_H
#define PDOP_C_TOOLS_H

#include "PdOp-c/pdop.h"

#ifdef __cplusplus
extern "C" {
#endif

int pdop_opt_main(int argc, char **argv);
int pdop_translate_main(int argc, char **argv);

/// Compiles the model at `path` into the library `output`. `target` is a triple
/// or NULL, and `runtimes` holds what is linked in, for each architecture.
pdop_error *pdop_write_library(const char *path, const pdop_options *options,
                               const char *target, const char *runtimes,
                               const char *output);

#ifdef __cplusplus
} // extern "C"
#endif

#endif // PDOP_C_TOOLS_H
