//===- MinCut.cpp - Minimum cuts of a directed graph ----------------------===//

#include "MinCut.h"

#include "llvm/ADT/STLExtras.h"

#include <utility>

using namespace mlir;
using namespace mlir::pdop;

MinCut::Node MinCut::addNode() {
  outgoing.emplace_back();
  return outgoing.size() - 1;
}

void MinCut::addEdge(Node from, Node to, int64_t capacity) {
  outgoing[from].push_back(edges.size());
  edges.push_back({to, capacity});
  outgoing[to].push_back(edges.size());
  edges.push_back({from, 0});
}

void MinCut::addHyperedge(llvm::ArrayRef<Node> nodes, int64_t capacity) {
  if (llvm::all_equal(nodes))
    return;
  // Every path between two of the nodes crosses the one edge that can be cut.
  Node entry = addNode();
  Node exit = addNode();
  addEdge(entry, exit, capacity);
  for (Node node : nodes) {
    addEdge(node, entry, kUncuttable);
    addEdge(exit, node, kUncuttable);
  }
}

void MinCut::findLevels() {
  levels.assign(outgoing.size(), kUnreached);
  levels[kSource] = 0;
  std::vector<Node> queue{kSource};
  for (size_t next = 0; next < queue.size(); ++next) {
    Node node = queue[next];
    for (unsigned index : outgoing[node]) {
      const Edge &edge = edges[index];
      if (edge.residual > 0 && levels[edge.to] == kUnreached) {
        levels[edge.to] = levels[node] + 1;
        queue.push_back(edge.to);
      }
    }
  }
}

void MinCut::pushBlockingFlow() {
  // How many of each node's edges are known to lead nowhere.
  std::vector<unsigned> exhausted(outgoing.size(), 0);
  std::vector<unsigned> path;
  while (true) {
    Node node = path.empty() ? kSource : edges[path.back()].to;
    if (node == kSink) {
      auto narrowest = llvm::min_element(path, [&](unsigned lhs, unsigned rhs) {
        return edges[lhs].residual < edges[rhs].residual;
      });
      int64_t flow = edges[*narrowest].residual;
      for (unsigned index : path) {
        edges[index].residual -= flow;
        edges[index ^ 1].residual += flow;
      }
      path.erase(narrowest, path.end());
    } else if (exhausted[node] < outgoing[node].size()) {
      unsigned index = outgoing[node][exhausted[node]];
      if (edges[index].residual > 0 &&
          levels[edges[index].to] == levels[node] + 1)
        path.push_back(index);
      else
        ++exhausted[node];
    } else if (path.empty()) {
      return;
    } else {
      levels[node] = kUnreached;
      path.pop_back();
    }
  }
}

llvm::BitVector MinCut::solve() {
  for (findLevels(); levels[kSink] != kUnreached; findLevels())
    pushBlockingFlow();
  llvm::BitVector side(levels.size());
  for (auto [node, level] : llvm::enumerate(levels))
    side[node] = level != kUnreached;
  return side;
}

void MinCut::keepCheapestCuts() {
  solve();
  // A cut is cheapest exactly if a maximum flow saturates every edge across it.
  std::vector<Edge> solved = std::exchange(edges, {});
  outgoing.assign(outgoing.size(), {});
  for (auto [index, edge] : llvm::enumerate(solved))
    if (edge.residual > 0)
      addEdge(solved[index ^ 1].to, edge.to, kUncuttable);
}
