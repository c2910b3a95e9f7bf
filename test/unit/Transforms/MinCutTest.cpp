//===- MinCutTest.cpp - Minimum cuts against brute force ------------------===//

#include "Transforms/MinCut.h"

#include "llvm/ADT/STLExtras.h"

#include <gtest/gtest.h>
#include <random>

using mlir::pdop::MinCut;

namespace {

/// A directed edge, or a hyperedge.
struct Link {
  std::vector<MinCut::Node> nodes;
  int64_t capacity;
  bool isDirected;
};

} // namespace

/// `side` has a bit for each node on the source's side.
static int64_t getCutCost(const std::vector<Link> &links, unsigned side) {
  auto isInside = [&](MinCut::Node node) { return (side >> node & 1) != 0; };
  int64_t cost = 0;
  for (const Link &link : links) {
    bool starts = link.isDirected ? isInside(link.nodes.front())
                                  : llvm::any_of(link.nodes, isInside);
    if (starts && !llvm::all_of(link.nodes, isInside))
      cost += link.capacity;
  }
  return cost;
}

TEST(MinCut, FindsTheSmallestOfTheCheapestSides) {
  constexpr unsigned kNodes = 9;
  std::mt19937 random(1);
  for (int trial = 0; trial < 1000; ++trial) {
    MinCut cut;
    for (unsigned node = 2; node < kNodes; ++node)
      cut.addNode();
    std::vector<Link> links(random() % 20);
    for (Link &link : links) {
      link.isDirected = random() % 2 == 0;
      link.capacity = static_cast<int64_t>(random() % 6);
      link.nodes.resize(link.isDirected ? 2 : 1 + random() % 4);
      for (MinCut::Node &node : link.nodes)
        node = random() % kNodes;
      if (link.isDirected)
        cut.addEdge(link.nodes[0], link.nodes[1], link.capacity);
      else
        cut.addHyperedge(link.nodes, link.capacity);
    }

    // The smallest side is a subset of the others, so it is the first in order.
    unsigned best = 1U << MinCut::kSource;
    for (unsigned side = best; side < 1U << kNodes; side += 4)
      if (getCutCost(links, side) < getCutCost(links, best))
        best = side;
    llvm::BitVector found = cut.solve();
    for (unsigned node = 0; node < kNodes; ++node)
      ASSERT_EQ(found.test(node), (best >> node & 1) != 0) << "trial " << trial;
  }
}

TEST(MinCut, LaterCostsOnlyBreakTies) {
  MinCut cut;
  MinCut::Node first = cut.addNode();
  MinCut::Node second = cut.addNode();
  cut.addEdge(MinCut::kSource, first, 1);
  cut.addEdge(first, second, 1);
  cut.addEdge(second, MinCut::kSink, 2);
  cut.keepCheapestCuts();
  cut.addEdge(MinCut::kSource, first, 1);
  cut.addEdge(MinCut::kSource, second, 100);
  llvm::BitVector side = cut.solve();
  EXPECT_TRUE(side.test(first));
  EXPECT_FALSE(side.test(second));
}

TEST(MinCut, FollowsALongPathWithoutRecursion) {
  constexpr unsigned kLength = 300000;
  MinCut cut;
  MinCut::Node last = MinCut::kSource;
  for (unsigned i = 0; i < kLength; ++i) {
    MinCut::Node next = cut.addNode();
    cut.addEdge(last, next, 2);
    last = next;
  }
  cut.addEdge(last, MinCut::kSink, 1);
  EXPECT_EQ(cut.solve().count(), kLength + 1);
}
