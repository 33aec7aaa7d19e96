#include "structure/flows.hpp"

#include "core/filled.hpp"

namespace tiekit {
namespace {

// Follows a flow of whole units from the source, dropping any cycle that a walk closes.
Paths decompose(const MaxFlow& flow, NodeId source, NodeId sink, double count, Context& ctx) {
  const Csr& g = flow.network();
  Buffer<EdgeId> cursor(g.offsets().begin(), g.offsets().end());
  Side on_path(g.num_nodes(), 0);
  Buffer<NodeId> nodes;
  Buffer<EdgeId> ends;
  while (std::ssize(ends) < static_cast<EdgeId>(count)) {
    const std::size_t begin = nodes.size();
    for (NodeId v = source; v != sink; v = g.target(cursor[v]++)) {
      if (nodes.size() % kGrain == 0) ctx.checkpoint();
      for (; on_path[v] != 0; nodes.pop_back()) on_path[nodes.back()] = 0;
      on_path[v] = 1;
      nodes.push_back(v);
      while (flow.flow(cursor[v]) <= 0) ++cursor[v];
    }
    for (const NodeId v : std::span(nodes).subspan(begin)) on_path[v] = 0;
    nodes.push_back(sink);
    ends.push_back(std::ssize(nodes));
  }
  return {std::move(nodes), std::move(ends)};
}

}  // namespace

Side mask_of(std::span<const NodeId> nodes, NodeId num_nodes) {
  Side mask(num_nodes, 0);
  for (const NodeId v : nodes) mask[v] = 1;
  return mask;
}

double flow_value(const Csr& g, NodeId source, NodeId sink, Context& ctx) {
  return MaxFlow(dyads_of(g, ctx), ctx).run(source, sink, ctx);
}

std::tuple<double, Buffer<double>> edge_flows(const Csr& g, NodeId source, NodeId sink,
                                              std::span<const NodePair> edges, Context& ctx) {
  MaxFlow flow(dyads_of(g, ctx), ctx);
  const double value = flow.run(source, sink, ctx);
  // A bit for each neighbour with which a node trades flow saves looking up most edges.
  const auto bit_of = [](NodeId v) { return std::uint32_t{1} << (v % 32); };
  const Csr& network = flow.network();
  Buffer<std::uint32_t> partners(g.num_nodes(), 0);
  for (const NodeId v : flow.carriers()) {
    ctx.checkpoint();
    for (EdgeId arc = network.begin(v); arc < network.end(v); ++arc) {
      partners[v] |= flow.flow(arc) != 0 ? bit_of(network.target(arc)) : 0;
    }
  }
  Buffer<double> along(edges.size());
  parallel_for(ctx, edges.size(), [&](std::size_t i) {
    const auto [u, v] = edges[i];
    const bool used = (partners[u] & bit_of(v)) != 0 && (partners[v] & bit_of(u)) != 0 && u != v;
    const double net = used ? flow.flow(network.find_arc(u, v)) : 0;
    along[i] = net > 0 || (net < 0 && !g.directed()) ? net : 0;
  });
  return {value, std::move(along)};
}

std::tuple<double, Side> pair_cut(const Csr& g, NodeId source, NodeId sink, Context& ctx) {
  MaxFlow flow(dyads_of(g, ctx), ctx);
  const double value = flow.run(source, sink, ctx);
  return {value, mask_of(flow.source_side(ctx), g.num_nodes())};
}

std::tuple<Paths, Side> edge_independent_paths(const Csr& g, NodeId source, NodeId sink,
                                               Context& ctx) {
  MaxFlow flow(dyads_of(g, ctx), ctx);
  const double count = flow.run(source, sink, ctx);
  return {decompose(flow, source, sink, count, ctx), mask_of(flow.source_side(ctx), g.num_nodes())};
}

Dyads split_nodes(const Csr& g, Context& ctx, std::optional<NodePair> direct) {
  const NodeId n = g.num_nodes();
  if (n > kMaxNodes / 2) throw std::invalid_argument("node cuts take at most 2^30 - 1 nodes");
  const Csr& incoming = g.transposed(ctx);
  Buffer<EdgeId> offsets = filled<EdgeId>(entrance_of(n) + 1, 0, ctx);
  for (NodeId v = 0; v < n; ++v) {
    offsets[exit_of(v)] = offsets[entrance_of(v)] + incoming.degree(v) + 1;
    offsets[exit_of(v) + 1] = offsets[exit_of(v)] + g.degree(v) + 1;
  }
  Buffer<NodeId> targets(offsets.back());
  Buffer<double> forth(offsets.back());
  Buffer<double> back(offsets.back());
  // A half is tied to the other halves of its neighbours and of itself.
  const auto fill = [&](const Csr& rows, NodeId half, Buffer<double>& ties, Buffer<double>& own) {
    const NodeId v = whole_of(half);
    const NodeId other = 1 - half % 2;
    EdgeId self = offsets[half];
    EdgeId at = offsets[half];
    for (const NodeId w : rows.neighbors(v)) {
      const EdgeId arc = at++ + (w > v);
      self += w < v;
      targets[arc] = entrance_of(w) + other;
      ties[arc] = kInfinity;
      own[arc] = 0;
    }
    targets[self] = entrance_of(v) + other;
    ties[self] = 0;
    own[self] = 1;
  };
  parallel_nodes(ctx, g, [&](NodeId v, int /*worker*/) {
    fill(incoming, entrance_of(v), back, forth);
    fill(g, exit_of(v), forth, back);
  });
  const Csr halves(std::move(offsets), std::move(targets), {}, false);
  if (direct) {
    const NodeId from = exit_of(direct->source);
    const NodeId to = entrance_of(direct->target);
    forth[halves.find_arc(from, to)] = back[halves.find_arc(to, from)] = 1;
  }
  return {halves.with_values(std::move(forth)), halves.with_values(std::move(back))};
}

Buffer<NodeId> cut_nodes(MaxFlow& flow, Context& ctx) {
  const NodeId num_halves = flow.network().num_nodes();
  const Side reached = mask_of(flow.source_side(ctx), num_halves);
  Buffer<NodeId> cut;
  for (NodeId v = 0; v < whole_of(num_halves); ++v) {
    if (reached[entrance_of(v)] > reached[exit_of(v)]) cut.push_back(v);
  }
  return cut;
}

std::tuple<Paths, Buffer<NodeId>> node_independent_paths(const Csr& g, NodeId source, NodeId sink,
                                                         Context& ctx) {
  std::optional<NodePair> direct;
  if (g.find_arc(source, sink) != kNoArc) direct = NodePair{source, sink};
  MaxFlow flow(split_nodes(g, ctx, direct), ctx);
  const double count = flow.run(exit_of(source), entrance_of(sink), ctx);
  auto [nodes, ends] = decompose(flow, exit_of(source), entrance_of(sink), count, ctx);
  // A path holds each inner node twice.
  EdgeId kept = 0;
  EdgeId at = 0;
  for (EdgeId& end : ends) {
    nodes[kept++] = source;
    for (++at; at < end; at += 2) nodes[kept++] = whole_of(nodes[at]);
    at = std::exchange(end, kept);
  }
  nodes.resize(kept);
  return {Paths{std::move(nodes), std::move(ends)}, cut_nodes(flow, ctx)};
}

}  // namespace tiekit
