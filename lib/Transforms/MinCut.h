//===- MinCut.h - Minimum cuts of a directed graph --------------*- C++ -*-===//

#ifndef PDOP_LIB_TRANSFORMS_MINCUT_H
#define PDOP_LIB_TRANSFORMS_MINCUT_H

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SmallVector.h"

#include <limits>
#include <vector>

namespace mlir::pdop {

/// A flow network that is cut with Dinic's algorithm.
class MinCut {
public:
  using Node = unsigned;
  static constexpr Node kSource = 0;
  static constexpr Node kSink = 1;

  Node addNode();
  /// Costs `capacity` if `from` is on the source's side and `to` is not.
  void addEdge(Node from, Node to, int64_t capacity);
  /// Costs `capacity`, once, unless all of `nodes` are on the same side.
  void addHyperedge(llvm::ArrayRef<Node> nodes, int64_t capacity);

  /// The source's side of the cheapest cut; of several, the smallest.
  llvm::BitVector solve();

  /// Forbids all but the cheapest cuts, and then forgets the costs. Those that
  /// are added next decide only between these.
  void keepCheapestCuts();

private:
  static constexpr int64_t kUncuttable = std::numeric_limits<int64_t>::max();
  static constexpr unsigned kUnreached = std::numeric_limits<unsigned>::max();

  struct Edge {
    Node to;
    int64_t residual;
  };

  /// Finds each node's distance from the source, along unsaturated edges.
  void findLevels();
  /// Saturates every path to the sink along which the levels rise.
  void pushBlockingFlow();

  /// Edges `i` and `i ^ 1` are each other's reverse.
  std::vector<Edge> edges;
  std::vector<llvm::SmallVector<unsigned, 4>> outgoing{{}, {}};
  std::vector<unsigned> levels;
};

} // namespace mlir::pdop

#endif // PDOP_LIB_TRANSFORMS_MINCUT_H
