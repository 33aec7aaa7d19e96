// Colours such that no two neighbours share one: each node in turn takes the lowest that is free.
#pragma once

#include "core/csr.hpp"

namespace tiekit {

inline Buffer<NodeId> greedy_colors(const Csr& g, Context& ctx) {
  Buffer<NodeId> colors(g.num_nodes());
  Buffer<NodeId> barred_for(g.num_nodes(), kNoNode);
  for (NodeId v = 0; v < g.num_nodes(); ++v) {
    ctx.checkpoint();
    for (const NodeId u : g.neighbors(v)) {
      if (u < v) barred_for[colors[u]] = v;
    }
    colors[v] = 0;
    while (barred_for[colors[v]] == v) ++colors[v];
  }
  return colors;
}

}  // namespace tiekit
