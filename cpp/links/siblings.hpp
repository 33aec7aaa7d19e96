// Siblings are nodes whose only arc leads to the same node. A search from one serves for them all.
#pragma once

#include <span>

#include "core/csr.hpp"

namespace tiekit {

// For each of some distinct nodes, the place among them of its first sibling, or its own place.
inline Buffer<NodeId> first_siblings(const Csr& g, std::span<const NodeId> nodes, Context& ctx) {
  Buffer<NodeId> first_below(g.num_nodes(), kNoNode);
  Buffer<NodeId> places(nodes.size());
  for (NodeId i = 0; i < std::ssize(nodes); ++i) {
    if (i % kGrain == 0) ctx.checkpoint();
    places[i] = i;
    if (g.degree(nodes[i]) != 1) continue;
    NodeId& first = first_below[g.neighbors(nodes[i]).front()];
    if (first == kNoNode) first = i;
    places[i] = first;
  }
  return places;
}

}  // namespace tiekit
