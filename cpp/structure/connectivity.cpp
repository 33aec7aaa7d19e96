#include "structure/connectivity.hpp"

#include <algorithm>

#include "core/build.hpp"
#include "structure/cut_points.hpp"
#include "traversal/blocks.hpp"
#include "traversal/components.hpp"
#include "traversal/strong_components.hpp"

namespace tiekit {
namespace {

// Depth first: the sinks then grow at one place, where the last flow has just made room. Growing at
// both ends of a ring would send every flow the whole way round.
Buffer<NodeId> search_order(const Csr& g, Context& ctx) {
  return find_blocks(symmetrize(g, Combine::kSum, ctx), ctx).preorder;
}

// No arc leaves component 0.
Buffer<NodeId> pieces(const Csr& g, Context& ctx) {
  return g.directed() ? strong_components_sinks_first(g, ctx) : weak_components(g, ctx);
}

bool in_one_piece(std::span<const NodeId> piece) { return std::ranges::max(piece) == 0; }

// The graph, and its reverse if that differs.
std::vector<const Csr*> directions(const Csr& g, Context& ctx) {
  if (!g.directed()) return {&g};
  return {&g, &g.transposed(ctx)};
}

class LightestCut {
 public:
  // `sending` says whether the nodes are the side that the cut's arcs leave.
  void offer(double value, std::span<const NodeId> nodes, bool sending) {
    if (value >= value_) return;
    value_ = value;
    nodes_.assign(nodes.begin(), nodes.end());
    sending_ = sending;
  }
  double value() const { return value_; }
  std::tuple<double, Side> result(NodeId num_nodes) const {
    Side side(num_nodes, !sending_);
    for (const NodeId v : nodes_) side[v] = sending_;
    return {value_, std::move(side)};
  }

 private:
  double value_ = kInfinity;
  std::vector<NodeId> nodes_;
  bool sending_ = true;
};

// Calls found(flow, size) for a family of flows that fall short of `bound`, which it may lower.
// Every node cut below the bound cuts one of them, in g or in its reverse: it parts two of the
// first `bound` nodes, or else a later node from all those before it.
template <class Found>
void for_each_short_flow(const Csr& g, const NodeId& bound, Context& ctx, Found found) {
  const Buffer<NodeId> order = search_order(g, ctx);
  const NodeId first_nodes = bound;
  MaxFlow flow(split_nodes(g, ctx), ctx);
  const auto send_from = [&](NodeId v) {
    const auto size = static_cast<NodeId>(flow.send(exit_of(v), ctx, bound));
    if (size < bound) found(flow, size);
  };
  for (NodeId i = 0; i < first_nodes; ++i) {
    for (NodeId j = 0; j < first_nodes; ++j) {
      const bool covered = i == j || (i > j && !g.directed());
      if (covered || g.find_arc(order[i], order[j]) != kNoArc) continue;
      flow.reset();
      flow.add_sink(entrance_of(order[j]));
      send_from(order[i]);
    }
  }
  flow.reset();
  ctx.expect(g.num_nodes());
  for (NodeId i = 0; i < g.num_nodes(); ++i) {
    if (i >= first_nodes) send_from(order[i]);
    flow.add_sink(exit_of(order[i]));
    ctx.advance();
  }
}

// A full arc is in some minimum cut if no residual path joins its ends (Picard and Queyranne 1980).
void mark_cut_nodes(MaxFlow& flow, Side& in_cut, Context& ctx) {
  const Csr& network = flow.network();
  const Side drains = mask_of(flow.sink_side(ctx), network.num_nodes());
  std::vector<NodeId> halves;
  Buffer<NodeId> place(network.num_nodes());
  for (NodeId half = 0; half < network.num_nodes(); ++half) {
    place[half] = static_cast<NodeId>(halves.size());
    if (drains[half] == 0) halves.push_back(half);
  }
  Buffer<EdgeId> offsets{0};
  Buffer<NodeId> targets;
  for (const NodeId half : halves) {
    for (EdgeId arc = network.begin(half); arc < network.end(half); ++arc) {
      if (flow.residual(arc) > 0) targets.push_back(place[network.target(arc)]);
    }
    offsets.push_back(std::ssize(targets));
  }
  const Buffer<NodeId> component =
      strong_components_sinks_first({std::move(offsets), std::move(targets), {}, true}, ctx);
  for (const NodeId half : halves) {
    const NodeId v = whole_of(half);
    if (half != entrance_of(v) || flow.residual(network.find_arc(half, exit_of(v))) > 0) continue;
    if (drains[exit_of(v)] != 0 || component[place[half]] != component[place[exit_of(v)]]) {
      in_cut[v] = 1;
    }
  }
}

}  // namespace

std::tuple<double, Side> global_cut(const Csr& g, Context& ctx) {
  const NodeId n = g.num_nodes();
  if (const Buffer<NodeId> piece = pieces(g, ctx); !in_one_piece(piece)) {
    Side side(n);
    for (NodeId v = 0; v < n; ++v) side[v] = piece[v] == 0;
    return {0, std::move(side)};
  }
  LightestCut best;
  for (const Csr* rows : directions(g, ctx)) {
    for (NodeId v = 0; v < n; ++v) best.offer(rows->row_sum(v), {&v, 1}, rows == &g);
  }
  const double least_possible = g.weighted() ? std::ranges::min(g.values()) : 1;
  if (best.value() <= least_possible) return best.result(n);

  Dyads network = dyads_of(g, ctx);
  const Buffer<NodeId> order = search_order(network.forth, ctx);
  ctx.expect(std::int64_t{n} * std::ssize(directions(g, ctx)));
  for (const Csr* rows : directions(g, ctx)) {
    MaxFlow flow(network, ctx);
    flow.add_sink(order[0]);
    for (const NodeId v : std::span(order).subspan(1)) {
      const double value = flow.send(v, ctx, best.value());
      if (value < best.value()) {
        best.offer(value, flow.closed_side(), (flow.closed_side()[0] == v) == (rows == &g));
      }
      flow.add_sink(v);
      ctx.advance();
    }
    std::swap(network.forth, network.back);
  }
  return best.result(n);
}

Buffer<NodeId> global_node_cut(const Csr& g, Context& ctx) {
  if (g.num_nodes() < 2 || !in_one_piece(pieces(g, ctx))) return {};
  std::span<const NodeId> fewest = g.neighbors(0);
  for (const Csr* rows : directions(g, ctx)) {
    for (NodeId v = 0; v < g.num_nodes(); ++v) {
      if (rows->degree(v) < std::ssize(fewest)) fewest = rows->neighbors(v);
    }
  }
  Buffer<NodeId> best(fewest.begin(), fewest.end());
  auto bound = static_cast<NodeId>(best.size());
  if (bound == 1 || bound == g.num_nodes() - 1) return best;
  if (!g.directed()) {
    if (const auto points = articulation_points(g, ctx); !points.empty()) return {points[0]};
    if (bound == 2) return best;
  }
  for (const Csr* rows : directions(g, ctx)) {
    for_each_short_flow(*rows, bound, ctx, [&](MaxFlow& flow, NodeId size) {
      best = cut_nodes(flow, ctx);
      bound = size;
    });
  }
  return best;
}

Side nodes_in_smallest_cuts(const Csr& g, NodeId connectivity, Context& ctx) {
  if (connectivity == 1) return mask_of(articulation_points(g, ctx), g.num_nodes());
  Side in_cut(g.num_nodes(), 0);
  if (connectivity == 0) return in_cut;
  for_each_short_flow(g, connectivity + 1, ctx,
                      [&](MaxFlow& flow, NodeId /*size*/) { mark_cut_nodes(flow, in_cut, ctx); });
  return in_cut;
}

}  // namespace tiekit
