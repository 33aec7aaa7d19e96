// The first step of Louvain and Leiden: move each node to the community where it gains most.
#pragma once

#include "community/masses.hpp"
#include "community/sweeps.hpp"

namespace tiekit {

template <class W, bool kPaired>
class LocalMoving {
 public:
  // Communities are numbers below the node count.
  LocalMoving(const Ties<W>& ties, const Masses<kPaired>& masses, std::span<NodeId> community)
      : ties_(ties),
        masses_(masses),
        community_(community),
        totals_(masses.grouped(community, ties.num_nodes())),
        sizes_(ties.num_nodes(), 0) {
    for (const NodeId c : community) ++sizes_[c];
    for (NodeId c = 0; c < ties.num_nodes(); ++c) {
      if (sizes_[c] == 0) unused_.push_back(c);
    }
  }

  // Runs rounds until one gains no more than `enough`. Returns the gain.
  double run(Sweeps<W>& sweeps, Tallies<W>& tallies, double enough, Context& ctx) {
    double gained = 0;
    // From singletons nearly every node moves, so waking them one by one would be waste.
    for (bool first = unused_.empty();; first = false) {
      double gain = 0;
      const auto propose = [&](NodeId v, int worker) {
        const Move move = best_move(v, tallies.get(worker));
        if (move.target != kNoNode && !first) sweeps.wake_around(v, community_.data(), move.target);
        return move;
      };
      sweeps.round(ctx, propose, [&](NodeId v, const Move& move) {
        const double change = gain_of(v, move);
        if (change > 0) {
          gain += change;
          apply(v, move.target);
        } else {
          sweeps.wake(v);
        }
      });
      gained += gain;
      if (gain <= enough) return gained;
      if (first) sweeps.wake_all();
    }
  }

 private:
  static constexpr NodeId kAlone = -2;

  struct Move {
    NodeId target;
    W to_target;
    W to_own;
  };

  Move best_move(NodeId v, Tally<W>& tally) const {
    const NodeId* const community = community_.data();
    const NodeId own = community[v];
    const double* const mass = masses_[v];
    tally.add(ties_, v, [community](NodeId u) { return community[u]; });
    Move best{kNoNode, 0, tally.at(own)};
    double best_score = best.to_own - masses_.expected_within(mass, totals_[own]);
    if (best_score < 0) {
      best.target = kAlone;
      best_score = 0;
    }
    // The own community is scored with v counted against itself, so it cannot win here.
    tally.drain([&](NodeId c, W weight) {
      const double score = weight - masses_.expected(mass, totals_[c]);
      const bool better = score > best_score;
      best.target = better ? c : best.target;
      best.to_target = better ? weight : best.to_target;
      best_score = std::max(best_score, score);
    });
    if (best.target != kNoNode && gain_of(v, best) <= 0) best.target = kNoNode;
    return best;
  }

  // By the communities' present masses. Zero for a gain that rounding could explain.
  double gain_of(NodeId v, const Move& move) const {
    const NodeId own = community_[v];
    const bool alone = move.target == kAlone;
    if (alone ? sizes_[own] == 1 : move.target == own || sizes_[move.target] == 0) return 0;
    const double* const mass = masses_[v];
    const double join = alone ? 0 : move.to_target - masses_.expected(mass, totals_[move.target]);
    const double gain = join - (move.to_own - masses_.expected_within(mass, totals_[own]));
    const double scale = masses_.expected(mass, totals_[own]) + move.to_target + move.to_own;
    return gain > 1e-12 * scale ? gain : 0;
  }

  void apply(NodeId v, NodeId target) {
    if (target == kAlone) {
      target = unused_.back();
      unused_.pop_back();
    }
    const NodeId own = std::exchange(community_[v], target);
    totals_.add(own, masses_[v], -1);
    totals_.add(target, masses_[v]);
    ++sizes_[target];
    if (--sizes_[own] == 0) unused_.push_back(own);
  }

  const Ties<W>& ties_;
  const Masses<kPaired>& masses_;
  std::span<NodeId> community_;
  Masses<kPaired> totals_;
  Buffer<NodeId> sizes_;
  Buffer<NodeId> unused_;
};

}  // namespace tiekit
