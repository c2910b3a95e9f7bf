//===- Handle.h - What a pdop_model is --------------------------*- C++ -*-===//

#ifndef PDOP_LIB_CAPI_RUNNING_HANDLE_H
#define PDOP_LIB_CAPI_RUNNING_HANDLE_H

#include "Limits.h"
#include "PdOp/Runtime/ModelSignature.h"
#include "PdOp/Runtime/Session.h"

namespace mlir::pdop {
struct CompiledModel;
} // namespace mlir::pdop

/// Any number of threads may run one at once.
struct pdop_model {
  pdop_model(pdrt::ModelSignature signature,
             std::shared_ptr<const pdrt::EntryPoint> entry,
             pdrt::Weights weights, pdrt::capi::Limits limits);

  const pdrt::ModelSignature signature;
  /// These point into the signature.
  const std::vector<pdop_tensor_spec> inputs;
  const std::vector<pdop_tensor_spec> outputs;
  const pdrt::capi::Limits limits;
  /// Keeps the code mapped. It outlives the session, whose caches point into
  /// it.
  const std::shared_ptr<const pdrt::EntryPoint> entry;
  const pdrt::Session session;

  /// A model's library leaves these as they are.
  std::shared_ptr<const mlir::pdop::CompiledModel> compiled;
  std::string programPath;
  bool isFromCache = false;
};

#endif // PDOP_LIB_CAPI_RUNNING_HANDLE_H
