//===- DimExprTest.cpp - The normal form against integer arithmetic -------===//

#include "RandomDims.h"

#include <gtest/gtest.h>

using namespace mlir::pdop;

constexpr uint64_t kRounds = 3000;

TEST(DimExpr, HasTheValueOfItsSteps) {
  for (uint64_t seed = 0; seed < kRounds; ++seed) {
    RandomDims random(seed);
    for (int depth = 1; depth <= 5; ++depth) {
      auto [expr, value] = random.drawDim(depth);
      ASSERT_EQ(random.evaluate(expr), value) << expr << random.str();
      ASSERT_EQ(expr.substitute([&](unsigned symbol) {
        return std::optional<DimExpr>(random.getValue(symbol));
      }),
                value)
          << expr << random.str();
    }
  }
}

TEST(DimExpr, StaysInItsRange) {
  for (uint64_t seed = 0; seed < kRounds; ++seed) {
    RandomDims random(seed);
    for (int depth = 1; depth <= 5; ++depth) {
      auto [expr, value] = random.drawDim(depth);
      ASSERT_TRUE(expr.getRange().contains(value)) << expr << random.str();
      ASSERT_TRUE(expr.mayEqual(value)) << expr << random.str();
    }
  }
}

TEST(DimExpr, EqualPolynomialsHaveOneForm) {
  for (uint64_t seed = 0; seed < kRounds; ++seed) {
    RandomDims random(seed);
    DimExpr a = random.drawDim(2).expr;
    DimExpr b = random.drawDim(2).expr;
    DimExpr c = random.drawDim(2).expr;
    ASSERT_EQ(a * (b + c), c * a + b * a);
    ASSERT_EQ((a * b * c).getHash(), (c * (b * a)).getHash());
    ASSERT_EQ(a + b - a, b);
    if (!b.isConstant())
      ASSERT_EQ(floorDiv(a * b, b), a);
  }
}

TEST(DimExpr, SimplifiesTheSizesOfConvolutions) {
  DimExpr h = DimExpr::symbol(0);
  auto halve = [](const DimExpr &extent) {
    return floorDiv(extent - 1, 2) + 1;
  };
  EXPECT_EQ(halve(halve(h)), ceilDiv(h, 4));
  EXPECT_EQ(halve(h * 32), h * 16);
  EXPECT_EQ(scale(h, 2.0), h * 2);
  EXPECT_EQ(mod(h, 4).getRange().min, 0);
  EXPECT_EQ(mod(h, 4).getRange().max, 3);
  EXPECT_EQ(max(halve(h) * 2, h), halve(h) * 2);
}

TEST(DimExpr, ScalesInDoublePrecision) {
  // The exact product is 63.
  EXPECT_EQ(scale(90, 0.7), 62);
}
