//===- DimFactsTest.cpp - Facts against values that satisfy them ----------===//

#include "RandomDims.h"

#include <gtest/gtest.h>

#include <sstream>

using namespace mlir::pdop;

namespace {

/// Facts that hold for the values of some random symbols.
struct TrueFacts {
  explicit TrueFacts(uint64_t seed) : random(seed) { history << random.str(); }

  /// Checks a constraint's simplest form and verdict, and assumes it if it
  /// holds.
  testing::AssertionResult require(const SampleConstraint &sample) {
    Constraint simplified = facts.simplify(sample.constraint);
    std::optional<bool> verdict = facts.decide(simplified);
    if (random.evaluate(simplified) != sample.holds || verdict == !sample.holds)
      return testing::AssertionFailure()
             << "misjudged " << sample.constraint << ", simplified to "
             << simplified << history.str();
    if (sample.holds && !verdict) {
      facts.assume(simplified);
      history << "\ngiven " << simplified;
    }
    return testing::AssertionSuccess();
  }

  RandomDims random;
  DimFacts facts;
  std::ostringstream history;
};

} // namespace

static unsigned getLatestSymbol(const DimExpr &expr) {
  unsigned latest = 0;
  expr.walk([&](const Atom &atom) { latest = std::max(latest, atom->symbol); });
  return latest;
}

TEST(DimFacts, NeverMisjudgeAConstraint) {
  for (uint64_t seed = 0; seed < 1500; ++seed) {
    TrueFacts known(seed);
    for (int step = 0; step < 12; ++step)
      ASSERT_TRUE(known.require(known.random.drawConstraint(1 + seed % 3)));
  }
}

TEST(DimFacts, SimplifyKeepsValuesAndNeedsNoLaterSymbol) {
  for (uint64_t seed = 0; seed < 1500; ++seed) {
    TrueFacts known(seed);
    for (int step = 0; step < 8; ++step) {
      ASSERT_TRUE(known.require(known.random.drawConstraint(1 + seed % 3)));
      auto [expr, value] = known.random.drawDim(step % 4);
      DimExpr simplified = known.facts.simplify(expr);
      ASSERT_TRUE(known.random.evaluate(simplified) == value &&
                  simplified.getRange().contains(value) &&
                  getLatestSymbol(simplified) <= getLatestSymbol(expr))
          << expr << " became " << simplified << known.history.str();
    }
  }
}

TEST(DimFacts, DrawConclusions) {
  using Kind = Constraint::Kind;
  DimExpr n = DimExpr::symbol(0), h = DimExpr::symbol(1),
          m = DimExpr::symbol(2);
  DimFacts facts;
  auto decide = [&](const Constraint &constraint) {
    return facts.decide(facts.simplify(constraint));
  };
  Constraint upsamplesBack{Kind::Equal, ceilDiv(h, 8), ceilDiv(h, 16) * 2};
  EXPECT_EQ(decide(upsamplesBack), std::nullopt);
  facts.assume(facts.simplify({Kind::Divisible, h, 32}));
  EXPECT_EQ(decide(upsamplesBack), true);
  EXPECT_EQ(decide({Kind::Equal, h, 48}), false);

  facts.assume(facts.simplify({Kind::AtLeast, h, 1}));
  EXPECT_EQ(decide({Kind::AtLeast, h, 32}), true);

  facts.assume(facts.simplify({Kind::Equal, n * 2, m}));
  EXPECT_EQ(facts.simplify(m), n * 2);
  EXPECT_EQ(facts.simplify(broadcast(m, n)), n * 2);
}
