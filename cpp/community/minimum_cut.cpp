#include "community/minimum_cut.hpp"

#include "traversal/max_flow.hpp"

namespace tiekit::community {
namespace {

// Adds node n as the one source and n + 1 as the one sink. Their ties run both ways, which changes
// no cut and keeps an undirected graph so.
Csr with_terminals(const Csr& g, double scale, std::span<const NodeId> sources,
                   std::span<const NodeId> sinks, double drain, Context& ctx) {
  const NodeId n = g.num_nodes();
  Buffer<EdgeId> offsets(n + 3, 0);
  Buffer<NodeId> targets(g.num_arcs() + 2 * (sources.size() + sinks.size()));
  Buffer<double> values(targets.size());
  EdgeId filled = 0;
  const auto add = [&](NodeId target, double capacity) {
    targets[filled] = target;
    values[filled++] = capacity;
  };
  auto source = sources.begin();
  auto sink = sinks.begin();
  for (NodeId v = 0; v < n; ++v) {
    if (v % 256 == 0) ctx.checkpoint();
    for (EdgeId arc = g.begin(v); arc < g.end(v); ++arc) add(g.target(arc), scale * g.value(arc));
    for (; source != sources.end() && *source == v; ++source) add(n, kInfinity);
    for (; sink != sinks.end() && *sink == v; ++sink) add(n + 1, drain);
    offsets[v + 1] = filled;
  }
  for (const NodeId v : sources) add(v, kInfinity);
  offsets[n + 1] = filled;
  for (const NodeId v : sinks) add(v, drain);
  offsets[n + 2] = filled;
  return {std::move(offsets), std::move(targets), std::move(values), g.directed()};
}

std::tuple<double, Buffer<NodeId>, bool> cut_between(const Csr& network, NodeId source, NodeId sink,
                                                     Context& ctx) {
  MaxFlow flow(dyads_of(network, ctx), ctx);
  const double value = flow.run(source, sink, ctx);
  Buffer<NodeId> side(network.num_nodes(), 1);
  const std::span<const NodeId> near = flow.source_side(ctx);
  for (const NodeId v : near) side[v] = 0;
  const std::size_t rest = side.size() - near.size();
  return {value, std::move(side), flow.sink_side(ctx).size() == rest};
}

}  // namespace

std::tuple<double, Buffer<NodeId>, bool> minimum_cut(const Csr& g, double scale,
                                                     std::span<const NodeId> sources,
                                                     std::span<const NodeId> sinks, double drain,
                                                     Context& ctx) {
  if (sources.size() == 1 && sinks.size() == 1 && scale == 1 && drain == kInfinity) {
    return cut_between(g, sources[0], sinks[0], ctx);
  }
  const NodeId n = g.num_nodes();
  auto found = cut_between(with_terminals(g, scale, sources, sinks, drain, ctx), n, n + 1, ctx);
  std::get<1>(found).resize(n);
  return found;
}

std::tuple<double, Buffer<NodePair>> cut_arcs(const Csr& g, std::span<const NodeId> group_of,
                                              Context& ctx) {
  double weight = 0;
  Buffer<NodePair> ends;
  for (NodeId u = 0; u < g.num_nodes(); ++u) {
    if (u % 256 == 0) ctx.checkpoint();
    for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
      if (group_of[u] >= group_of[g.target(arc)]) continue;
      weight += g.value(arc);
      ends.push_back({u, g.target(arc)});
    }
  }
  return {weight, std::move(ends)};
}

}  // namespace tiekit::community
