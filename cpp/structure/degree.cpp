#include "structure/degree.hpp"

namespace tiekit {

template <class Count>
Buffer<Count> count_degrees(const Csr& g, Counted counted, bool has_loops, Context& ctx) {
  const NodeId n = g.num_nodes();
  Buffer<Count> degree(n);
  const EdgeId* const offsets = g.offsets().data();
  const bool outgoing = !g.directed() || counted != Counted::kIn;
  for (NodeId v = 0; v < n; ++v)
    degree[v] = outgoing ? static_cast<Count>(offsets[v + 1] - offsets[v]) : 0;
  if (!g.directed()) {
    if (has_loops) parallel_for(ctx, n, [&](NodeId v) { degree[v] += g.find_arc(v, v) != kNoArc; });
  } else if (counted != Counted::kOut) {
    for (EdgeId first = 0; first < g.num_arcs(); first += kGrain) {
      ctx.checkpoint();
      const auto targets = g.targets().subspan(first, std::min(kGrain, g.num_arcs() - first));
#pragma GCC unroll 4
      for (const NodeId v : targets) ++degree[v];
    }
  }
  return degree;
}

template Buffer<EdgeId> count_degrees(const Csr&, Counted, bool, Context&);
template Buffer<std::uint32_t> count_degrees(const Csr&, Counted, bool, Context&);

}  // namespace tiekit
