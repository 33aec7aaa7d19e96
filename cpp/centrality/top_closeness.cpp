#include "centrality/top_closeness.hpp"

#include "traversal/components.hpp"
#include "traversal/profiles.hpp"

namespace tiekit {
namespace {

struct Contender {
  double wanted;
  double most_reached;
  double reached = 0;
  double total = 0;

  bool stands() const { return reached * reached >= wanted * total; }

  // The score is convex in the number of nodes still to come: none or all is the best case.
  bool add(double hops, NodeId count) {
    reached += count;
    total += hops * count;
    const double least_total = total + (most_reached - reached) * (hops + 1);
    return stands() || most_reached * most_reached >= wanted * least_total;
  }
};

}  // namespace

std::tuple<Buffer<NodeId>, Buffer<double>> closeness_contenders(const Csr& g,
                                                                std::span<const NodeId> sources,
                                                                double score, Context& ctx) {
  constexpr double kRoundingMargin = 1 - 1e-9;
  const Buffer<NodeId> component = weak_components(g, ctx);
  // Only a node with an arc into it can be reached.
  const Csr& incoming = g.transposed(ctx);
  Buffer<NodeId> reachable(g.num_nodes(), 0);
  for (NodeId v = 0; v < g.num_nodes(); ++v) reachable[component[v]] += incoming.degree(v) > 0;
  Buffer<NodeId> reached(g.num_nodes(), 0);
  Buffer<double> total(g.num_nodes(), 0);
  const auto make = [&](NodeId v, int /*worker*/) {
    const double others = reachable[component[v]] - (incoming.degree(v) > 0);
    return Contender{score * kRoundingMargin, others};
  };
  for_each_profile(g, sources, ctx, make, [&](NodeId v, const Contender& contender) {
    if (!contender.stands()) return;
    reached[v] = static_cast<NodeId>(contender.reached);
    total[v] = contender.total;
  });
  return {std::move(reached), std::move(total)};
}

}  // namespace tiekit
