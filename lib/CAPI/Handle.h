//===- Handle.h - What a pdop_model is --------------------------*- C++ -*-===//

#ifndef PDOP_LIB_CAPI_HANDLE_H
#define PDOP_LIB_CAPI_HANDLE_H

#include "PdOp-c/pdop.h"
#include "PdOp/Execution/Model.h"

struct pdop_model {
  std::unique_ptr<mlir::pdop::Model> model;
  /// These point into the model's signature.
  std::vector<pdop_tensor_spec> inputs;
  std::vector<pdop_tensor_spec> outputs;
  /// Empty if the model came from memory.
  std::string programPath;
  int64_t memoryLimit;
  double timeLimit;
};

#endif // PDOP_LIB_CAPI_HANDLE_H
