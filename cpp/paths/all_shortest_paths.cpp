#include "paths/all_shortest_paths.hpp"

#include <algorithm>

#include "core/trials.hpp"
#include "traversal/bfs.hpp"
#include "traversal/path_dag.hpp"

namespace tiekit {
namespace {

Buffer<NodePair> arcs_by_lengths(const Csr& g, NodeId source, NodeId target, Context& ctx) {
  LengthDagFinder finder(g);
  const PathDag& dag = finder.find({&source, 1}, ctx);
  Buffer<std::uint8_t> leads(g.num_nodes(), 0);
  leads[target] = 1;
  Buffer<NodePair> arcs;
  for (EdgeId step = dag.size - 1; step >= 0; --step) {
    if (step % kGrain == 0) ctx.checkpoint();
    if (leads[dag.to[step]] == 0 || dag.lanes[step] == 0) continue;
    leads[dag.from[step]] = 1;
    arcs.push_back({dag.from[step], dag.to[step]});
  }
  return arcs;
}

Buffer<NodePair> arcs_by_hops(const Csr& g, NodeId source, NodeId target, Context& ctx) {
  const Csr& incoming = g.transposed(ctx);
  Bfs search(g, &incoming);
  search.start({&source, 1});
  while (search.depth(target) == Bfs::kUnreached) {
    if (!search.expand(ctx)) return {};
  }
  Buffer<std::uint8_t> leads(g.num_nodes(), 0);
  Buffer<NodeId> stack{target};
  Buffer<NodePair> arcs;
  Pacer pacer;
  while (!stack.empty()) {
    const NodeId v = stack.back();
    stack.pop_back();
    if (v == source) continue;
    pacer.spend(incoming.degree(v), ctx);
    for (const NodeId u : incoming.neighbors(v)) {
      if (search.depth(u) != search.depth(v) - 1) continue;
      arcs.push_back({u, v});
      if (std::exchange(leads[u], 1) == 0) stack.push_back(u);
    }
  }
  return arcs;
}

}  // namespace

Buffer<NodePair> shortest_path_arcs(const Csr& g, NodeId source, NodeId target, Context& ctx) {
  return (g.weighted() ? arcs_by_lengths : arcs_by_hops)(g, source, target, ctx);
}

std::tuple<Buffer<NodeId>, Buffer<EdgeId>, Buffer<NodeId>> walks_from(const Csr& dag,
                                                                      std::span<const NodeId> start,
                                                                      Context& ctx) {
  constexpr std::size_t kBatch = 4096;
  Buffer<NodeId> walk(start.begin(), start.end());
  Buffer<NodeId> nodes;
  Buffer<EdgeId> ends;
  Pacer pacer;
  while (!walk.empty() && nodes.size() < kBatch) {
    while (dag.degree(walk.back()) > 0) {
      pacer.spend(1, ctx);
      walk.push_back(dag.target(dag.begin(walk.back())));
    }
    nodes.insert(nodes.end(), walk.begin(), walk.end());
    ends.push_back(std::ssize(nodes));
    // Back to the last node with an arc that is yet to be taken.
    while (true) {
      pacer.spend(1, ctx);
      const NodeId left = walk.back();
      walk.pop_back();
      if (walk.empty()) break;
      const auto onward = dag.neighbors(walk.back());
      if (onward.back() == left) continue;
      walk.push_back(*std::ranges::upper_bound(onward, left));
      break;
    }
  }
  return {std::move(nodes), std::move(ends), std::move(walk)};
}

}  // namespace tiekit
