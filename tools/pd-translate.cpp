//===- pd-translate.cpp - Paddle's files to pd_op -------------------------===//

#include "PdOp-c/Tools.h"

int main(int argc, char **argv) { return pdop_translate_main(argc, argv); }
