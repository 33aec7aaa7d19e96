#include "structure/oriented.hpp"

namespace tiekit {

Buffer<NodeId> degrees_of(const Csr& g) {
  Buffer<NodeId> degree(g.num_nodes());
  for (NodeId v = 0; v < g.num_nodes(); ++v) degree[v] = g.degree(v);
  return degree;
}

Oriented::Oriented(const Csr& g, std::span<const NodeId> rank, Context& ctx)
    : rows_(g.num_nodes()), targets_(g.num_arcs()), values_(g.values().size()) {
  // Each task packs its rows where they begin in g, which saves a pass to count them.
  const std::vector<NodeId> bounds = balanced_bounds(g);
  parallel_tasks(ctx, std::ssize(bounds) - 1, [&](std::int64_t task, int /*worker*/) {
    const bool weighted = g.weighted();
    EdgeId at = g.begin(bounds[task]);
    for (NodeId v = bounds[task]; v < bounds[task + 1]; ++v) {
      const EdgeId first = at;
      const NodeId own = rank[v];
      for (EdgeId arc = g.begin(v), last = g.end(v); arc < last; ++arc) {
        const NodeId w = g.target(arc);
        targets_[at] = w;
        if (weighted) values_[at] = g.values()[arc];
        at += rank[w] + (w > v) > own;
      }
      rows_[v] = {first, at};
    }
  });
}

}  // namespace tiekit
