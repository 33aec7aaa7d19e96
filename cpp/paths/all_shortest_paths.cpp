#include "paths/all_shortest_paths.hpp"

#include "traversal/path_dag.hpp"

namespace tiekit {

Buffer<NodePair> shortest_path_arcs(const Csr& g, NodeId source, NodeId target, Context& ctx) {
  const auto leading_to_target = [&](const PathDag& dag) {
    Buffer<std::uint8_t> leads(g.num_nodes(), 0);
    leads[target] = 1;
    Buffer<NodePair> arcs;
    for (EdgeId step = dag.size - 1; step >= 0; --step) {
      if (leads[dag.to[step]] == 0 || dag.lanes[step] == 0) continue;
      leads[dag.from[step]] = 1;
      arcs.push_back({dag.from[step], dag.to[step]});
    }
    std::ranges::sort(arcs, {}, [](NodePair arc) { return std::pair(arc.source, arc.target); });
    return arcs;
  };
  if (g.weighted()) return leading_to_target(LengthDagFinder(g).find({&source, 1}, ctx));
  HopDagFinder finder(g, g.transposed(ctx), false);
  return leading_to_target(finder.find({&source, 1}, 0, g.num_nodes(), ctx));
}

}  // namespace tiekit
