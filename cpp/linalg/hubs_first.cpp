#include "linalg/hubs_first.hpp"

#include <array>
#include <bit>
#include <numeric>

namespace tiekit {

Buffer<NodeId> hubs_first(const Csr& g, Context& ctx) {
  constexpr NodeId kFitsInCache = 1 << 17;
  constexpr int kClasses = 32;
  const NodeId n = g.num_nodes();
  if (n <= kFitsInCache) return {};
  const auto class_of = [&](NodeId v) {
    return kClasses - 1 - std::bit_width(static_cast<std::uint32_t>(g.degree(v)));
  };
  const EdgeId hub_degree = 2 * ceil_div(g.num_arcs(), n);
  std::array<NodeId, kClasses> next{};
  EdgeId hub_arcs = 0;
  for (NodeId v = 0; v < n; ++v) {
    ++next[class_of(v)];
    hub_arcs += g.degree(v) > hub_degree ? g.degree(v) : 0;
  }
  if (g.num_arcs() < 2 * EdgeId{n} || hub_arcs < g.num_arcs() / 4) return {};
  ctx.checkpoint();
  std::exclusive_scan(next.begin(), next.end(), next.begin(), 0);
  Buffer<NodeId> order(n);
  for (NodeId v = 0; v < n; ++v) order[next[class_of(v)]++] = v;
  return order;
}

Csr renumbered_for_sweeps(const Csr& g, std::span<const NodeId> order, Context& ctx) {
  const NodeId n = g.num_nodes();
  Buffer<NodeId> number(n);
  Buffer<EdgeId> offsets(n + 1);
  offsets[0] = 0;
  parallel_for(ctx, n, [&](NodeId i) {
    number[order[i]] = i;
    offsets[i + 1] = g.degree(order[i]);
  });
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  Buffer<NodeId> targets(g.num_arcs());
  Buffer<double> values(g.values().size());
  parallel_nodes(ctx, g, [&](NodeId v, int /*worker*/) {
    EdgeId at = offsets[number[v]];
    if (g.weighted()) std::copy_n(g.values().data() + g.begin(v), g.degree(v), values.data() + at);
    for (const NodeId u : g.neighbors(v)) targets[at++] = number[u];
  });
  return {std::move(offsets), std::move(targets), std::move(values), g.directed()};
}

}  // namespace tiekit
