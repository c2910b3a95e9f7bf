//===- KernelSignature.h - What makes two kernels the same ------*- C++ -*-===//

#ifndef PDOP_LIB_CODEGEN_EMIT_KERNELSIGNATURE_H
#define PDOP_LIB_CODEGEN_EMIT_KERNELSIGNATURE_H

#include "../Support/KernelModel.h"

namespace mlir::pdop {

/// All that the function of a kernel depends on. Kernels with equal signatures
/// have the same symbols, and differ only in what they take from outside.
class KernelSignature {
public:
  /// `captures` receives the buffers and the scalars, other than indices, that
  /// come from outside. Equal kernels list theirs in the same order.
  KernelSignature(const KernelModel &model, SetVector<Value> &captures);

  bool operator<(const KernelSignature &other) const;

private:
  class Writer;

  /// Numbers, and the addresses of uniqued names, types and attributes.
  std::vector<uintptr_t> words;
  std::vector<DimExpr> expressions;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_EMIT_KERNELSIGNATURE_H
