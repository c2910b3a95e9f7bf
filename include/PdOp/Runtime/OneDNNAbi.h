//===- OneDNNAbi.h - How compiled code calls oneDNN -------------*- C++ -*-===//
//
// The library functions behind the `onednn` dialect, and the records that make
// up their `constants`. The compiler encodes these and the runtime decodes
// them.
//
// | Function      | Constants after the `Signature`       | Indices          |
// |---------------|---------------------------------------|------------------|
// | Binary        | `Binary`                              | both shapes      |
// | Convolution   | `Convolution`, `Epilogue`, `PostOp`s  | padding          |
// | Deconvolution | the same                              | padding          |
// | Matmul        | `Matmul`, `Epilogue`, `PostOp`s       | none             |
// | Pooling       | `Pooling`                             | window, strides, |
// |               |                                       | padding          |
//
// The operands are the indices, then the buffers: the source, the weights, the
// bias, each binary post-op's operand and last the destination, leaving out any
// that the call does not have.
//
//===----------------------------------------------------------------------===//

#ifndef PDOP_RUNTIME_ONEDNNABI_H
#define PDOP_RUNTIME_ONEDNNABI_H

#include "PdOp/Runtime/Abi.h"

#include <array>
#include <cstring>
#include <type_traits>
#include <vector>

namespace pdrt::onednn {

enum class Algorithm : int64_t {
  // Unary post-ops.
  Relu,
  GeluTanh,
  HardSwish,
  Logistic,
  Swish,
  Tanh,
  Linear,
  // Binary post-ops.
  Add,
  Sub,
  Mul,
  Div,
  // Pooling.
  PoolAvgIncludePadding,
  PoolAvgExcludePadding,
};

constexpr bool isBinary(Algorithm algorithm) {
  return algorithm >= Algorithm::Add && algorithm <= Algorithm::Div;
}

struct Signature {
  int64_t indexCount;
  int64_t bufferCount;
  int64_t constantWeights;
};

struct Binary {
  Algorithm algorithm;
  int64_t rank;
};

struct Convolution {
  std::array<int64_t, 2> strides;
  std::array<int64_t, 2> dilations;
  int64_t groups;
};

struct Matmul {
  int64_t transposeLhs;
  int64_t transposeRhs;
};

struct Pooling {
  Algorithm algorithm;
};

struct Epilogue {
  int64_t hasBias;
  int64_t postOpCount;
};

struct PostOp {
  Algorithm algorithm;
  float alpha = 0;
  float beta = 0;
};

template <typename Record>
constexpr size_t getWordCount() {
  static_assert(std::is_trivially_copyable_v<Record> &&
                sizeof(Record) % sizeof(int64_t) == 0);
  return sizeof(Record) / sizeof(int64_t);
}

/// Appends a record to `words`.
template <typename Record>
void encode(const Record &record, std::vector<int64_t> &words) {
  size_t start = words.size();
  words.resize(start + getWordCount<Record>());
  std::memcpy(&words[start], &record, sizeof(Record));
}

/// Reads a record, and moves `words` past it.
template <typename Record>
Record decode(const int64_t *&words) {
  Record record{};
  std::memcpy(static_cast<void *>(&record), words, sizeof(Record));
  words += getWordCount<Record>();
  return record;
}

} // namespace pdrt::onednn

// Each is a `pdrt::LibraryFunction`.
extern "C" {
int32_t pdrtBinary(pdrt::Call *call, const int64_t *constants,
                   const int64_t *operands, const char *label);
int32_t pdrtConvolution(pdrt::Call *call, const int64_t *constants,
                        const int64_t *operands, const char *label);
int32_t pdrtDeconvolution(pdrt::Call *call, const int64_t *constants,
                          const int64_t *operands, const char *label);
int32_t pdrtMatmul(pdrt::Call *call, const int64_t *constants,
                   const int64_t *operands, const char *label);
int32_t pdrtPooling(pdrt::Call *call, const int64_t *constants,
                    const int64_t *operands, const char *label);
} // extern "C"

#endif // PDOP_RUNTIME_ONEDNNABI_H
