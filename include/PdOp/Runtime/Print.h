//===- Print.h - Printing from standalone modules ---------------*- C++ -*-===//
//
// A module declares one of these as, for example,
//
//   func.func private @pdrtPrintF32(memref<*xf32>)
//       attributes {llvm.emit_c_interface}
//
// Each prints a line such as `tensor<2x3xf32>` to standard output, and then one
// line for each innermost row, with a space between values.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_RUNTIME_PRINT_H
#define PDOP_RUNTIME_PRINT_H

#include <cstdint>

namespace pdrt {

/// How MLIR passes a `memref<*xT>`.
struct UnrankedMemRef {
  int64_t rank;
  /// The allocated address, the aligned address, an offset in elements, the
  /// extents and then the strides.
  const int64_t *descriptor;
};

} // namespace pdrt

// NOLINTBEGIN(*-reserved-identifier, readability-identifier-naming)
extern "C" {
void _mlir_ciface_pdrtPrintF16(const pdrt::UnrankedMemRef *memref);
void _mlir_ciface_pdrtPrintBF16(const pdrt::UnrankedMemRef *memref);
void _mlir_ciface_pdrtPrintF32(const pdrt::UnrankedMemRef *memref);
void _mlir_ciface_pdrtPrintF64(const pdrt::UnrankedMemRef *memref);
void _mlir_ciface_pdrtPrintI1(const pdrt::UnrankedMemRef *memref);
void _mlir_ciface_pdrtPrintI8(const pdrt::UnrankedMemRef *memref);
void _mlir_ciface_pdrtPrintU8(const pdrt::UnrankedMemRef *memref);
void _mlir_ciface_pdrtPrintI16(const pdrt::UnrankedMemRef *memref);
void _mlir_ciface_pdrtPrintI32(const pdrt::UnrankedMemRef *memref);
void _mlir_ciface_pdrtPrintI64(const pdrt::UnrankedMemRef *memref);
} // extern "C"
// NOLINTEND(*-reserved-identifier, readability-identifier-naming)

#endif // PDOP_RUNTIME_PRINT_H
