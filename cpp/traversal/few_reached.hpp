// A breadth-first search with one bit a node, which gives up before it has cost what setting up a
// Bfs does.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/csr.hpp"

namespace tiekit {

struct FewReached {
  Buffer<NodeId> nodes;  // Nearest first.
  Buffer<NodeId> depths;
};

inline std::optional<FewReached> reach_if_few(const Csr& g, std::span<const NodeId> sources,
                                              NodeId hops = kMaxNodes) {
  std::int64_t budget = g.num_nodes() / 64;
  if (budget < std::ssize(sources)) return std::nullopt;
  std::vector<bool> seen(g.num_nodes());
  FewReached found;
  const auto afford = [&](std::span<const NodeId> nodes, NodeId depth) {
    budget -= std::ssize(nodes);
    if (budget < 0) return false;
    for (const NodeId v : nodes) {
      if (seen[v]) continue;
      seen[v] = true;
      found.nodes.push_back(v);
      found.depths.push_back(depth);
    }
    return true;
  };
  afford(sources, 0);
  for (std::size_t next = 0; next < found.nodes.size() && found.depths[next] < hops; ++next) {
    if (!afford(g.neighbors(found.nodes[next]), found.depths[next] + 1)) return std::nullopt;
  }
  return found;
}

}  // namespace tiekit
