//===- Layer.cpp - A oneDNN call and its expected result ------------------===//

#include "Layer.h"

#include <algorithm>
#include <cmath>
#include <numeric>

using namespace pdrt;
using namespace pdrt::test;

static int64_t countElements(const Shape &shape) {
  return std::accumulate(shape.begin(), shape.end(), int64_t{1},
                         std::multiplies());
}

void test::forEachIndex(const Shape &shape,
                        const std::function<void(const Shape &)> &visit) {
  Shape index(shape.size());
  for (int64_t left = countElements(shape); left > 0; --left) {
    visit(index);
    for (size_t axis = shape.size();
         axis-- > 0 && ++index[axis] == shape[axis];)
      index[axis] = 0;
  }
}

Array::Array(Shape shape, float value)
    : shape(std::move(shape)), values(countElements(this->shape), value) {}

float &Array::operator[](const Shape &index) {
  int64_t offset = 0;
  for (size_t axis = 0; axis < shape.size(); ++axis)
    offset = offset * shape[axis] + (shape[axis] == 1 ? 0 : index[axis]);
  return values.at(offset);
}

int64_t Random::between(int64_t least, int64_t most) {
  return std::uniform_int_distribution(least, most)(engine);
}

Array Random::array(Shape shape, float least, float most) {
  Array array(std::move(shape));
  for (float &value : array.values)
    value = std::uniform_real_distribution(least, most)(engine);
  return array;
}

std::vector<PostOpCase> test::getAllPostOps() {
  std::vector<PostOpCase> all{
      {{Algorithm::Relu}},     {{Algorithm::Relu, 0.1F}},
      {{Algorithm::GeluTanh}}, {{Algorithm::HardSwish, 1.0F / 6, 0.5F}},
      {{Algorithm::Logistic}}, {{Algorithm::Swish, 1.5F}},
      {{Algorithm::Tanh}},     {{Algorithm::Linear, -2, 0.25F}}};
  for (Algorithm algorithm :
       {Algorithm::Add, Algorithm::Sub, Algorithm::Mul, Algorithm::Div})
    for (Broadcast broadcast :
         {Broadcast::Scalar, Broadcast::PerChannel, Broadcast::Full})
      all.push_back({{algorithm}, broadcast});
  return all;
}

static float applyPostOp(const onednn::PostOp &postOp, float x, float y) {
  auto [algorithm, alpha, beta] = postOp;
  switch (algorithm) {
  case Algorithm::Relu:
    return x > 0 ? x : alpha * x;
  case Algorithm::GeluTanh:
    return x * (1 + std::tanh(0.79788456F * (x + 0.044715F * x * x * x))) / 2;
  case Algorithm::HardSwish:
    return x * std::clamp(alpha * x + beta, 0.0F, 1.0F);
  case Algorithm::Logistic:
    return 1 / (1 + std::exp(-x));
  case Algorithm::Swish:
    return x / (1 + std::exp(-alpha * x));
  case Algorithm::Tanh:
    return std::tanh(x);
  case Algorithm::Linear:
    return alpha * x + beta;
  case Algorithm::Add:
    return x + y;
  case Algorithm::Sub:
    return x - y;
  case Algorithm::Mul:
    return x * y;
  case Algorithm::Div:
    return x / y;
  default:
    return NAN;
  }
}

void Layer::addEpilogue(Random &random, bool hasBias,
                        const std::vector<PostOpCase> &postOps) {
  onednn::encode(
      onednn::Epilogue{hasBias, static_cast<int64_t>(postOps.size())},
      constants);
  if (hasBias) {
    Array &bias = inputs.emplace_back(random.array({expected.shape.back()}));
    forEachIndex(expected.shape, [&](const Shape &index) {
      expected[index] += bias.values[index.back()];
    });
  }
  for (const PostOpCase &each : postOps) {
    onednn::encode(each.postOp, constants);
    Shape shape = expected.shape;
    if (each.broadcast != Broadcast::Full)
      std::fill(shape.begin(), shape.end() - 1, 1);
    if (each.broadcast == Broadcast::Scalar)
      shape.back() = 1;
    Array operand = random.array(shape, 0.5F, 1.5F);
    forEachIndex(expected.shape, [&](const Shape &index) {
      expected[index] =
          applyPostOp(each.postOp, expected[index], operand[index]);
    });
    if (onednn::isBinary(each.postOp.algorithm))
      inputs.push_back(operand);
  }
}

void Layer::addRandomEpilogue(Random &random) {
  std::vector<PostOpCase> all = getAllPostOps();
  std::vector<PostOpCase> chosen(random.between(0, 3));
  for (PostOpCase &each : chosen)
    each = all[random.between(0, static_cast<int64_t>(all.size()) - 1)];
  addEpilogue(random, random.flip(), chosen);
}

void Layer::finish(bool constantWeights) {
  std::vector<int64_t> signature;
  onednn::encode(onednn::Signature{static_cast<int64_t>(indices.size()),
                                   static_cast<int64_t>(inputs.size()) + 1,
                                   constantWeights},
                 signature);
  constants.insert(constants.begin(), signature.begin(), signature.end());
}

RunResult Layer::run(const Session &session, const Layer &site,
                     Array &destination) const {
  std::vector<int64_t> operands = indices;
  auto append = [&](const Array &array) {
    operands.push_back(reinterpret_cast<intptr_t>(array.values.data()));
    operands.push_back(static_cast<int64_t>(array.shape.size()));
    operands.insert(operands.end(), array.shape.begin(), array.shape.end());
  };
  std::for_each(inputs.begin(), inputs.end(), append);
  append(destination);

  int32_t status = 0;
  RunResult result = runBody(session, [&](Call *call) {
    status =
        site.function(call, site.constants.data(), operands.data(), "layer");
  });
  EXPECT_EQ(status, result.error ? 1 : 0);
  return result;
}

std::string Layer::check(const Session &session, const Layer &site) const {
  Array actual(expected.shape, NAN);
  RunResult result = run(session, site, actual);
  std::string implementation =
      result.error ? *result.error : result.profile.at(0).implementation;
  auto [got, wanted] =
      std::mismatch(actual.values.begin(), actual.values.end(),
                    expected.values.begin(), [](float a, float b) {
                      return std::abs(a - b) <= 1e-4 * (1 + std::abs(b));
                    });
  EXPECT_FALSE(result.error) << implementation;
  EXPECT_TRUE(got == actual.values.end())
      << implementation << " gave " << *got << " for " << *wanted << " at "
      << got - actual.values.begin() << "\n  constants "
      << testing::PrintToString(constants) << "\n  indices "
      << testing::PrintToString(indices) << "\n  from "
      << testing::PrintToString(inputs[0].shape) << " to "
      << testing::PrintToString(expected.shape);
  return implementation;
}

static bool hasAvx2() {
#ifdef __x86_64__
  return __builtin_cpu_supports("avx2");
#else
  return false;
#endif
}

void Layer::checkIsFast() const {
  std::string implementation = check();
  if (!hasAvx2())
    return;
  for (const char *slow : {"ref", ":any", ":gemm"})
    EXPECT_EQ(implementation.find(slow), std::string::npos)
        << implementation << " for " << testing::PrintToString(constants);
}
