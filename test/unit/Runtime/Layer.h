//===- Layer.h - A oneDNN call and its expected result ----------*- C++ -*-===//

#ifndef PDOP_TEST_UNIT_RUNTIME_LAYER_H
#define PDOP_TEST_UNIT_RUNTIME_LAYER_H

#include "PdOp/Runtime/OneDNNAbi.h"
#include "RunBody.h"

#include <gtest/gtest.h>
#include <random>

namespace pdrt::test {

using onednn::Algorithm;
using Shape = std::vector<int64_t>;

/// Calls `visit` with each index of `shape`, in row-major order.
void forEachIndex(const Shape &shape,
                  const std::function<void(const Shape &)> &visit);

struct Array {
  explicit Array(Shape shape = {}, float value = 0);

  /// A dimension of extent 1 broadcasts.
  float &operator[](const Shape &index);

  Shape shape;
  std::vector<float> values;
};

/// Seeded by `--gtest_random_seed`, which is 0 unless given.
class Random {
public:
  int64_t between(int64_t least, int64_t most);
  bool flip() { return between(0, 1) == 1; }
  Array array(Shape shape, float least = -1, float most = 1);

private:
  std::mt19937 engine{static_cast<unsigned>(GTEST_FLAG_GET(random_seed))};
};

enum class Broadcast { Scalar, PerChannel, Full };

struct PostOpCase {
  onednn::PostOp postOp;
  Broadcast broadcast = Broadcast::Full;
};

/// One of each algorithm, and each binary one with each broadcast.
std::vector<PostOpCase> getAllPostOps();

struct Layer {
  /// Appends an epilogue to the call, and applies it to `expected`.
  void addEpilogue(Random &random, bool hasBias,
                   const std::vector<PostOpCase> &postOps);
  void addRandomEpilogue(Random &random);

  /// Writes the `Signature` in front of the other constants.
  void finish(bool constantWeights);

  /// Calls the function of `site`, with its constants and this layer's
  /// operands.
  RunResult run(const Session &session, const Layer &site,
                Array &destination) const;

  /// Expects the right result, and returns the name of the implementation.
  std::string check(const Session &session, const Layer &site) const;
  std::string check(int threads = 2) const {
    return check(Session({}, threads), *this);
  }

  /// Also expects generated code, on a CPU that oneDNN has it for.
  void checkIsFast() const;

  LibraryFunction function;
  std::vector<int64_t> constants;
  std::vector<int64_t> indices;
  std::vector<Array> inputs;
  Array expected;
};

/// A product that lacks its epilogue. The shapes are those after transposing.
Layer makeMatmul(Random &random, const Shape &lhsShape, const Shape &rhsShape,
                 onednn::Matmul flags = {});

} // namespace pdrt::test

#endif // PDOP_TEST_UNIT_RUNTIME_LAYER_H
