//===- Opt.cpp - pd-opt, the optimizer driver -----------------------------===//

#include "PdOp-c/Tools.h"
#include "PdOp/Pipelines/Pipelines.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

int pdop_opt_main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  mlir::registerAllPasses();
  mlir::pdop::registerDialects(registry);
  mlir::pdop::registerPasses();
  return mlir::asMainReturnCode(
      mlir::MlirOptMain(argc, argv, "PdOp optimizer driver\n", registry));
}
