// Leiden's second step. Inside each community, a node that is still alone joins the well-connected
// part where it gains most. Parts grow only along ties, so each is connected. Communities do not
// affect one another, so each runs on one thread, in its own stretch of the arrays.
#pragma once

#include "community/masses.hpp"
#include "community/members.hpp"

namespace tiekit::community {

template <class W, bool kPaired>
class Refinement {
 public:
  Refinement(const Ties<W>& ties, const Masses<kPaired>& masses, std::span<const NodeId> community,
             NodeId num_communities, std::span<const NodeId> order, Context& ctx)
      : ties_(ties),
        masses_(masses),
        members_(ties, community, num_communities, order),
        totals_(masses.grouped(community, num_communities, ctx)),
        place_(ties.num_nodes()),
        part_masses_(masses.unset()),
        part_(ties.num_nodes()),
        to_rest_(ties.num_nodes()),
        has_company_(ties.num_nodes()) {
    for (NodeId i = 0; i < ties.num_nodes(); ++i) place_[members_.nodes()[i]] = i;
  }

  // Returns each node's part, as a number below the node count.
  Buffer<NodeId> run(Tallies<W>& tallies, Context& ctx) && {
    members_.in_parallel(ctx, [&](NodeId first, NodeId end, int worker) {
      for (NodeId c = first; c < end; ++c) refine(c, tallies.get(worker), ctx);
    });
    for (NodeId& place : place_) place = part_[place];
    return std::move(place_);
  }

 private:
  static constexpr double kUnmeasured = -kInfinity;

  struct Stretch {
    NodeId first;
    std::uint32_t size;
    const double* total;

    bool holds(NodeId place) const { return static_cast<std::uint32_t>(place - first) < size; }
  };

  void refine(NodeId c, Tally<W>& tally, Context& ctx) {
    const auto places = members_.positions(c);
    for (const NodeId i : places) {
      part_[i] = i;
      part_masses_.set(i, masses_[members_.nodes()[i]]);
      to_rest_[i] = kUnmeasured;
      has_company_[i] = 0;
    }
    const Stretch stretch{places.front(), static_cast<std::uint32_t>(places.size()), totals_[c]};
    for (const NodeId i : places) {
      if (i % 256 == 0) ctx.checkpoint();
      ties_.prefetch_ahead(members_.nodes(), i);
      if (has_company_[i] == 0) join_best(i, stretch, tally);
    }
  }

  void join_best(NodeId i, Stretch stretch, Tally<W>& tally) {
    // Ties that leave the community are booked to the node itself, which saves a branch.
    tally.add(ties_, members_.nodes()[i],
              [=, place = place_.data(), part = part_.data()](NodeId u) {
                return part[i + ((place[u] - i) & -static_cast<NodeId>(stretch.holds(place[u])))];
              });
    NodeId best = kNoNode;
    double best_gain = -std::numeric_limits<double>::min();
    double to_best = 0;
    double inside = 0;
    tally.drain([&](NodeId part, W weight) {
      if (part == i) return;
      inside += weight;
      const double gain = weight - masses_.expected(part_masses_[i], part_masses_[part]);
      if (gain > best_gain && well_connected(part, stretch)) {
        best = part;
        best_gain = gain;
        to_best = weight;
      }
    });
    to_rest_[i] = inside;
    if (best == kNoNode) return;
    if (to_rest_[best] == kUnmeasured) to_rest_[best] = weight_inside(best, stretch);
    to_rest_[best] += inside - 2 * to_best;
    has_company_[best] = 1;
    part_masses_.add(best, part_masses_[i]);
    part_[i] = best;
  }

  // A single node is, or local moving would have taken it out.
  bool well_connected(NodeId part, Stretch stretch) const {
    return has_company_[part] == 0 ||
           to_rest_[part] >= masses_.expected_within(part_masses_[part], stretch.total);
  }

  double weight_inside(NodeId i, Stretch stretch) const {
    W sum = 0;
    ties_.for_each(members_.nodes()[i],
                   [&](NodeId u, W weight) { sum += weight * stretch.holds(place_[u]); });
    return sum;
  }

  const Ties<W>& ties_;
  const Masses<kPaired>& masses_;
  Members members_;
  Masses<kPaired> totals_;
  Buffer<NodeId> place_;  // Each node's position among the members. The rest is indexed by it.
  Masses<kPaired> part_masses_;
  Buffer<NodeId> part_;
  Buffer<double> to_rest_;  // From each part to the rest of its community.
  Buffer<std::uint8_t> has_company_;
};

}  // namespace tiekit::community
