// Leiden's second step. Inside each community, a node that is still alone joins the well-connected
// part where it gains most. Parts grow only along ties, so each is connected. Communities do not
// affect one another, so each runs on one thread.
#pragma once

#include "community/masses.hpp"
#include "community/members.hpp"

namespace tiekit {

template <class W, bool kPaired>
class Refinement {
 public:
  Refinement(const Ties<W>& ties, const Masses<kPaired>& masses, std::span<const NodeId> community,
             NodeId num_communities)
      : ties_(ties),
        community_(community),
        num_communities_(num_communities),
        totals_(masses.grouped(community, num_communities)),
        part_masses_(masses),
        part_(ties.num_nodes()),
        to_rest_(ties.num_nodes(), kUnmeasured),
        has_company_(ties.num_nodes(), 0) {
    std::iota(part_.begin(), part_.end(), 0);
  }

  // Returns each node's part, named after one of its nodes.
  Buffer<NodeId> run(std::span<const NodeId> order, Tallies<W>& tallies, Context& ctx) && {
    const Members members(ties_, community_, num_communities_, order);
    members.in_parallel(ctx, [&](NodeId first, NodeId end, int worker) {
      Tally<W>& tally = tallies.get(worker);
      for (NodeId c = first; c < end; ++c) {
        for (const NodeId i : members.positions(c)) {
          if (i % 256 == 0) ctx.checkpoint();
          ties_.prefetch_ahead(members.nodes(), i);
          if (has_company_[members.nodes()[i]] == 0) place(members.nodes()[i], c, tally);
        }
      }
    });
    return std::move(part_);
  }

 private:
  static constexpr double kUnmeasured = -kInfinity;

  void place(NodeId v, NodeId c, Tally<W>& tally) {
    // Ties that leave the community are booked to v itself, which saves a branch.
    tally.add(ties_, v, [community = community_.data(), part = part_.data(), v, c](NodeId u) {
      const NodeId inside = -static_cast<NodeId>(community[u] == c);
      return (load_relaxed(part[u]) & inside) | (v & ~inside);
    });
    NodeId best = kNoNode;
    double best_gain = 0;
    double to_best = 0;
    double inside = 0;
    tally.drain([&](NodeId part, W weight) {
      if (part == v) return;
      inside += weight;
      const double gain = weight - part_masses_.expected(part_masses_[v], part_masses_[part]);
      if ((gain > best_gain || (gain == 0 && best == kNoNode)) && well_connected(part, c)) {
        best = part;
        best_gain = gain;
        to_best = weight;
      }
    });
    to_rest_[v] = inside;
    if (best == kNoNode) return;
    if (to_rest_[best] == kUnmeasured) to_rest_[best] = weight_inside(best, c);
    to_rest_[best] += inside - 2 * to_best;
    has_company_[best] = 1;
    part_masses_.add(best, part_masses_[v]);
    store_relaxed(part_[v], best);
  }

  // A single node is, or local moving would have taken it out.
  bool well_connected(NodeId part, NodeId c) const {
    return has_company_[part] == 0 ||
           to_rest_[part] >= totals_.expected_within(part_masses_[part], totals_[c]);
  }

  double weight_inside(NodeId v, NodeId c) const {
    W sum = 0;
    ties_.for_each(v, [&](NodeId u, W weight) { sum += weight * (community_[u] == c); });
    return sum;
  }

  const Ties<W>& ties_;
  std::span<const NodeId> community_;
  NodeId num_communities_;
  Masses<kPaired> totals_;
  Masses<kPaired> part_masses_;
  Buffer<NodeId> part_;
  Buffer<double> to_rest_;  // From each part to the rest of its community.
  Buffer<std::uint8_t> has_company_;
};

}  // namespace tiekit
