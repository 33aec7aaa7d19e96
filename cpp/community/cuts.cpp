#include "community/cuts.hpp"

#include <deque>

#include "traversal/max_flow.hpp"

namespace tiekit::community {
namespace {

// Numbers the nodes that a local method meets, in a hash table that grows with them.
class LocalIds {
 public:
  // kNoNode for a node that was never added.
  NodeId find(NodeId v) const { return slots_[slot_of(v)].id; }
  std::span<const NodeId> nodes() const { return nodes_; }

  NodeId add(NodeId v) {
    Slot& slot = slots_[slot_of(v)];
    if (slot.id != kNoNode) return slot.id;
    const auto id = static_cast<NodeId>(nodes_.size());
    slot = {v, id};
    nodes_.push_back(v);
    if (4 * nodes_.size() > slots_.size()) {
      slots_.assign(std::size_t{1} << (bits_ += 2), {});
      for (NodeId i = 0; i <= id; ++i) slots_[slot_of(nodes_[i])] = {nodes_[i], i};
    }
    return id;
  }

 private:
  struct Slot {
    NodeId node = kNoNode;
    NodeId id = kNoNode;
  };

  std::size_t slot_of(NodeId v) const {
    std::size_t at = (v * 0x9e3779b97f4a7c15) >> (64 - bits_);
    while (slots_[at].node != v && slots_[at].id != kNoNode) at = (at + 1) & (slots_.size() - 1);
    return at;
  }

  int bits_ = 8;
  std::vector<Slot> slots_{std::size_t{1} << bits_};
  std::vector<NodeId> nodes_;
};

}  // namespace

Buffer<double> leaving_weights(const Csr& g, std::span<const NodeId> nodes,
                               std::span<const NodeId> group_of, Context& ctx) {
  Buffer<double> leaving(nodes.size());
  parallel_ranges(ctx, nodes.size(), 2048, [&](std::size_t i, std::size_t end, int /*worker*/) {
    for (; i < end; ++i) {
      double sum = 0;
      for (EdgeId arc = g.begin(nodes[i]); arc < g.end(nodes[i]); ++arc) {
        sum += g.value(arc) * (group_of[g.target(arc)] != group_of[nodes[i]]);
      }
      leaving[i] = sum;
    }
  });
  return leaving;
}

Buffer<double> prefix_cuts(const Csr& g, std::span<const NodeId> order, Context& ctx) {
  LocalIds rank;
  for (const NodeId v : order) rank.add(v);
  Buffer<double> cuts(order.size());
  double cut = 0;
  EdgeId crossing = 0;  // So that a cut without edges is exactly zero.
  const auto add = [&](const Csr& rows, NodeId i) {
    for (EdgeId arc = rows.begin(order[i]); arc < rows.end(order[i]); ++arc) {
      const NodeId other = rank.find(rows.target(arc));
      const int sign = other == i ? 0 : other != kNoNode && other < i ? -1 : 1;
      cut += sign * rows.value(arc);
      crossing += sign;
    }
  };
  for (NodeId i = 0; i < std::ssize(order); ++i) {
    ctx.checkpoint();
    add(g, i);
    if (g.directed()) add(g.transposed(ctx), i);
    cuts[i] = cut = crossing == 0 ? 0 : std::max(cut, 0.0);
  }
  return cuts;
}

Buffer<NodeId> rank_around(const Csr& g, std::span<const double> strengths,
                           std::span<const NodeId> seeds, double damping, double tolerance,
                           Context& ctx) {
  struct Mass {
    double residual;
    double limit;
    double rank = 0;
    bool queued = false;
  };
  LocalIds ids;
  std::vector<Mass> masses;
  std::deque<NodeId> queue;
  for (const NodeId v : seeds) {
    queue.push_back(ids.add(v));
    masses.push_back({1.0 / static_cast<double>(seeds.size()), tolerance * strengths[v], 0, true});
  }
  for (; !queue.empty(); queue.pop_front()) {
    ctx.checkpoint();
    const NodeId u = ids.nodes()[queue.front()];
    Mass& own = masses[queue.front()];
    own.queued = false;
    if (strengths[u] == 0) continue;
    const double pushed = std::exchange(own.residual, 0) / strengths[u];
    own.rank += pushed;
    for (EdgeId arc = g.begin(u); arc < g.end(u); ++arc) {
      const NodeId v = g.target(arc);
      const NodeId id = ids.add(v);
      if (id == std::ssize(masses)) masses.push_back({0, tolerance * strengths[v]});
      Mass& mass = masses[id];
      mass.residual += damping * pushed * g.value(arc) * (v == u ? 2 : 1);
      if (mass.residual > mass.limit && !std::exchange(mass.queued, true)) queue.push_back(id);
    }
  }
  std::vector<std::pair<double, NodeId>> ranked;
  for (std::size_t id = seeds.size(); id < masses.size(); ++id) {
    const NodeId v = ids.nodes()[id];
    // A residual is rank too, not yet pushed: it brings in the rim, and a busy seed's neighbours.
    if (masses[id].residual + masses[id].rank > 0)
      ranked.emplace_back(-masses[id].rank - masses[id].residual / strengths[v], v);
  }
  std::ranges::sort(ranked);
  Buffer<NodeId> order(seeds.begin(), seeds.end());
  EdgeId budget = 0;
  for (std::size_t id = 0; id < masses.size(); ++id)
    budget += masses[id].rank > 0 ? g.degree(ids.nodes()[id]) : 0;
  // The rim may hold hubs, whose ties would cost the sweep more than all the pushing did.
  for (const auto& [score, v] : ranked) {
    const bool on_rim = masses[ids.find(v)].rank == 0;
    budget -= on_rim ? g.degree(v) : 0;
    if (!on_rim || budget >= 0) order.push_back(v);
  }
  return order;
}

std::tuple<double, Buffer<NodeId>, NodeId> minimum_cut_sides(const Csr& g, NodeId source,
                                                             NodeId sink, Context& ctx) {
  MaxFlow flow(dyads_of(g, ctx));
  const double value = flow.run(source, sink, ctx);
  const std::span<const NodeId> reached = flow.source_side(ctx);
  Buffer<NodeId> side(reached.begin(), reached.end());
  return {value, std::move(side), static_cast<NodeId>(flow.sink_side(ctx).size())};
}

}  // namespace tiekit::community
