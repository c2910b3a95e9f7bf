//===- Tools.h - The commands inside libpdop ----------------------*- C -*-===//
//
// Each is the whole `main` of a command, which thus needs no copy of MLIR. They
// take over the process and may end it, so they are no part of the C API.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_C_TOOLS_H
#define PDOP_C_TOOLS_H

#ifdef __cplusplus
extern "C" {
#endif

int pdop_opt_main(int argc, char **argv);
int pdop_translate_main(int argc, char **argv);

#ifdef __cplusplus
} // extern "C"
#endif

#endif // PDOP_C_TOOLS_H
