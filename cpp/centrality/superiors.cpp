#include "centrality/superiors.hpp"

#include <algorithm>

namespace tiekit {

Buffer<NodePair> arcs_to_superiors(const Csr& g, std::span<const double> score, NodeId top,
                                   Context& ctx) {
  Buffer<NodePair> arcs;
  Buffer<NodeId> superiors;
  for (NodeId u = 0; u < g.num_nodes(); ++u) {
    if (u % 256 == 0) ctx.checkpoint();
    superiors.clear();
    for (const NodeId v : g.neighbors(u)) {
      if (score[v] > score[u]) superiors.push_back(v);
    }
    const auto kept = superiors.begin() + std::min<std::ptrdiff_t>(top, std::ssize(superiors));
    std::ranges::partial_sort(superiors, kept, {},
                              [&](NodeId v) { return std::pair(-score[v], v); });
    std::for_each(superiors.begin(), kept, [&](NodeId v) { arcs.push_back({u, v}); });
  }
  return arcs;
}

}  // namespace tiekit
