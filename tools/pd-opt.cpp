//===- pd-opt.cpp - The optimizer driver ----------------------------------===//

#include "PdOp-c/Tools.h"

int main(int argc, char **argv) { return pdop_opt_main(argc, argv); }
