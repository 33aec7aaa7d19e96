#include "structure/tied_nodes.hpp"

namespace tiekit {

TiedNodes::TiedNodes(const Csr& g, Context& ctx) {
  constexpr NodeId kBlock = 256;
  Buffer<EdgeId> offsets{0};
  Buffer<NodeId> place(g.num_nodes());
  for (NodeId first = 0, last = 0; first < g.num_nodes(); first = last) {
    last = first + std::min(kBlock, g.num_nodes() - first);
    if (g.begin(first) == g.begin(last)) continue;
    ctx.checkpoint();
    for (NodeId v = first; v < last; ++v) {
      if (g.degree(v) == 0) continue;
      place[v] = static_cast<NodeId>(nodes.size());
      nodes.push_back(v);
      offsets.push_back(g.end(v));
    }
  }
  Buffer<NodeId> targets(g.num_arcs());
  parallel_for(ctx, g.num_arcs(), [&](EdgeId arc) { targets[arc] = place[g.target(arc)]; });
  graph = {std::move(offsets), std::move(targets), {g.values().begin(), g.values().end()}, false};
}

}  // namespace tiekit
