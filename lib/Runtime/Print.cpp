//===- Print.cpp - Printing from standalone modules -----------------------===//

#include "PdOp/Runtime/Print.h"

#include <algorithm>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <limits>

using namespace pdrt;

static void printInteger(int64_t value) { std::printf("%" PRId64, value); }

static void printBoolean(uint8_t value) {
  std::fputs(value & 1 ? "true" : "false", stdout);
}

template <typename Float>
static void printFloat(Float value) {
  // The sign of a NaN differs between CPUs.
  std::printf("%.*g", std::numeric_limits<Float>::digits10,
              std::isnan(value) ? std::fabs(value) : value);
}

static void printHalf(uint16_t bits) {
  int exponent = (bits >> 10) & 0x1f;
  auto fraction = static_cast<float>(bits & 0x3ff);
  float magnitude = std::ldexp(fraction + 1024, exponent - 25);
  if (exponent == 0)
    magnitude = std::ldexp(fraction, -24);
  else if (exponent == 0x1f)
    magnitude = fraction == 0 ? INFINITY : NAN;
  printFloat(bits & 0x8000 ? -magnitude : magnitude);
}

static void printBrainFloat(uint16_t bits) {
  uint32_t widened = uint32_t{bits} << 16;
  float value = 0;
  std::memcpy(&value, &widened, sizeof(value));
  printFloat(value);
}

template <typename Element, typename PrintElement>
static void printRows(const Element *data, int64_t rank, const int64_t *extents,
                      const int64_t *strides, PrintElement printElement) {
  if (rank > 1) {
    for (int64_t index = 0; index < *extents; ++index)
      printRows(data + index * *strides, rank - 1, extents + 1, strides + 1,
                printElement);
    return;
  }
  printElement(*data);
  for (int64_t index = 1; rank == 1 && index < *extents; ++index) {
    std::putchar(' ');
    printElement(data[index * *strides]);
  }
  std::putchar('\n');
}

template <typename Element, typename PrintElement>
static void printTensor(const UnrankedMemRef &memref, const char *typeName,
                        PrintElement printElement) {
  const auto *data = reinterpret_cast<const Element *>(memref.descriptor[1]) +
                     memref.descriptor[2];
  const int64_t *extents = memref.descriptor + 3;
  const int64_t *strides = extents + memref.rank;

  std::fputs("tensor<", stdout);
  for (int64_t axis = 0; axis < memref.rank; ++axis)
    std::printf("%" PRId64 "x", extents[axis]);
  std::printf("%s>\n", typeName);
  if (std::count(extents, extents + memref.rank, 0) == 0)
    printRows(data, memref.rank, extents, strides, printElement);
  std::fflush(stdout);
}

void _mlir_ciface_pdrtPrintF16(const UnrankedMemRef *memref) {
  printTensor<uint16_t>(*memref, "f16", printHalf);
}

void _mlir_ciface_pdrtPrintBF16(const UnrankedMemRef *memref) {
  printTensor<uint16_t>(*memref, "bf16", printBrainFloat);
}

void _mlir_ciface_pdrtPrintF32(const UnrankedMemRef *memref) {
  printTensor<float>(*memref, "f32", printFloat<float>);
}

void _mlir_ciface_pdrtPrintF64(const UnrankedMemRef *memref) {
  printTensor<double>(*memref, "f64", printFloat<double>);
}

void _mlir_ciface_pdrtPrintI1(const UnrankedMemRef *memref) {
  printTensor<uint8_t>(*memref, "i1", printBoolean);
}

void _mlir_ciface_pdrtPrintI8(const UnrankedMemRef *memref) {
  printTensor<int8_t>(*memref, "i8", printInteger);
}

void _mlir_ciface_pdrtPrintU8(const UnrankedMemRef *memref) {
  printTensor<uint8_t>(*memref, "ui8", printInteger);
}

void _mlir_ciface_pdrtPrintI16(const UnrankedMemRef *memref) {
  printTensor<int16_t>(*memref, "i16", printInteger);
}

void _mlir_ciface_pdrtPrintI32(const UnrankedMemRef *memref) {
  printTensor<int32_t>(*memref, "i32", printInteger);
}

void _mlir_ciface_pdrtPrintI64(const UnrankedMemRef *memref) {
  printTensor<int64_t>(*memref, "i64", printInteger);
}
