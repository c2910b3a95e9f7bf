//===- Interop.h - Between Python's objects and ours ------------*- C++ -*-===//
//
// Include this first: Python's header must come before the standard ones.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_PYTHON_INTEROP_H
#define PDOP_PYTHON_INTEROP_H

#include <nanobind/nanobind.h>

#include "PdOp/Dialect/PdOp/Printable.h"
#include "mlir-c/Bindings/Python/Interop.h"
#include "mlir/CAPI/IR.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

#include <stdexcept>

namespace mlir::pdop::python {

namespace nb = nanobind;

/// Paths, and names in IR, are bytes that need not be text.
inline std::string toValidUtf8(std::string bytes) {
  return llvm::json::isUTF8(bytes) ? std::move(bytes)
                                   : llvm::json::fixUTF8(bytes);
}

/// Becomes `pdop.Error`.
struct ModelError : std::runtime_error {
  explicit ModelError(llvm::Error error)
      : std::runtime_error(makeLinesPrintable(toString(std::move(error)))) {}
};

template <typename T>
T valueOrThrow(llvm::Expected<T> expected) {
  if (!expected)
    throw ModelError(expected.takeError());
  return std::move(*expected);
}

/// Returns the C++ object behind an object of upstream's `mlir` package.
template <typename Handle>
auto unwrapPython(nb::handle object, Handle (*fromCapsule)(PyObject *)) {
  nb::object capsule = object.attr(MLIR_PYTHON_CAPI_PTR_ATTR);
  Handle handle = fromCapsule(capsule.ptr());
  if (!handle.ptr)
    throw nb::python_error();
  return unwrap(handle);
}

} // namespace mlir::pdop::python

#endif // PDOP_PYTHON_INTEROP_H
