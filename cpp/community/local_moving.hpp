// The first step of Louvain and Leiden: move each node to the community where it gains most.
#pragma once

#include "community/masses.hpp"
#include "community/replicas.hpp"
#include "community/sweeps.hpp"

namespace tiekit::community {

template <class W, bool kPaired>
class LocalMoving {
 public:
  // Communities are numbers below the node count.
  LocalMoving(const Ties<W>& ties, const Masses<kPaired>& masses, Buffer<NodeId> community,
              Context& ctx)
      : ties_(ties),
        states_({&masses, masses.grouped(community, ties.num_nodes(), ctx), std::move(community)},
                ctx),
        sizes_(ties.num_nodes(), 0),
        unused_(ties.num_nodes()) {
    for (const NodeId c : states_.master().community) ++sizes_[c];
    for (NodeId c = 0; c < ties.num_nodes(); ++c) note_if_unused(c);
  }

  // Runs rounds until one gains no more than `enough`. Returns the communities and the gain.
  std::pair<Buffer<NodeId>, double> run(Sweeps<W>& sweeps, Tallies<W>& tallies, double enough,
                                        Context& ctx) && {
    double gained = 0;
    // From singletons nearly every node moves, so waking them one by one would be waste.
    for (bool first = num_unused_ == 0;; first = false) {
      const auto proposer = [&](int worker) {
        return [&, first, worker, &state = states_.get(worker),
                &tally = tallies.get(worker)](NodeId v) {
          const bool may_be_sure = !first && ties_.degree(v) <= kMostForSure;
          if (const double lead = may_be_sure ? sure_lead(v, state) : -1; lead >= 0) {
            return Move{kNoNode, 0, 0, spendable(lead)};
          }
          const Move move = best_move(v, state, tally);
          if (move.target != kNoNode && !first) {
            sweeps.wake_around(v, state.community.data(), move.target, worker);
          }
          return move;
        };
      };
      double gain = 0;
      sweeps.round(ctx, proposer, [&](NodeId v, const Move& move) {
        const double change = apply(v, move);
        gain += change;
        if (change == 0) sweeps.wake(v);
      });
      gained += gain;
      if (gain <= enough) return {states_.take().community, gained};
      if (first) sweeps.wake_all();
    }
  }

 private:
  static constexpr NodeId kAlone = -2;
  // A node with more ties seldom has most of them in its community, and a tally lets it rest
  // longer.
  static constexpr EdgeId kMostForSure = 24;

  struct Move {
    NodeId target;
    W to_target;
    W to_own;
    float lead;
  };

  struct State {
    const Masses<kPaired>* masses;
    Masses<kPaired> totals;
    Buffer<NodeId> community;

    NodeId num_nodes() const { return static_cast<NodeId>(community.size()); }

    void move(NodeId v, NodeId target) {
      totals.add(std::exchange(community[v], target), (*masses)[v], -1);
      totals.add(target, (*masses)[v]);
    }

    // Zero for a gain that rounding could explain.
    double gain(NodeId v, const Move& move) const {
      const double* const mass = (*masses)[v];
      const double* const own = totals[community[v]];
      const double join =
          move.target == kAlone ? 0 : move.to_target - totals.expected(mass, totals[move.target]);
      const double change = join - (move.to_own - totals.expected_within(mass, own));
      const double scale = totals.expected(mass, own) + move.to_target + move.to_own;
      return change > 1e-12 * scale ? change : 0;
    }
  };

  // Half is kept back for changes in the communities' masses, which wake nobody.
  static float spendable(double lead) { return static_cast<float>(std::min(lead / 2, 1e9)); }

  // The least by which staying beats every move, found without a tally.
  double sure_lead(NodeId v, const State& state) const {
    const NodeId own = state.community[v];
    W inside = 0;
    W all = 0;
    ties_.for_each(v, [&, of = state.community.data()](NodeId u, W weight) {
      inside += weight * (of[u] == own);
      all += weight;
    });
    return inside - state.totals.expected_within((*state.masses)[v], state.totals[own]) -
           (all - inside);
  }

  Move best_move(NodeId v, const State& state, Tally<W>& tally) const {
    const auto& [masses, totals, community] = state;
    const NodeId own = community[v];
    const double* const mass = (*masses)[v];
    tally.add(ties_, v, [of = community.data()](NodeId u) { return of[u]; });
    Move best{kNoNode, 0, tally.take(own), 0};
    double best_score = best.to_own - totals.expected_within(mass, totals[own]);
    if (best_score < 0) {
      best.target = kAlone;
      best_score = 0;
    }
    double second_score = 0;
    tally.drain([&](NodeId c, W weight) {
      const double score = weight - state.totals.expected(mass, state.totals[c]);
      const bool better = score > best_score;
      best.target = better ? c : best.target;
      best.to_target = better ? weight : best.to_target;
      second_score = std::max(second_score, std::min(best_score, score));
      best_score = std::max(best_score, score);
    });
    best.lead = spendable(best_score - second_score);
    if (best.target != kNoNode && state.gain(v, best) == 0) best.target = kNoNode;
    return best;
  }

  // Makes the move if it still gains after the others of its batch, and returns the gain.
  double apply(NodeId v, const Move& move) {
    const NodeId own = states_.master().community[v];
    NodeId target = move.target;
    if (target == kAlone ? sizes_[own] == 1 : target == own || sizes_[target] == 0) return 0;
    const double gain = states_.master().gain(v, move);
    if (gain == 0) return 0;
    if (target == kAlone) target = unused_[--num_unused_];
    states_.move(v, target);
    ++sizes_[target];
    --sizes_[own];
    note_if_unused(own);
    return gain;
  }

  void note_if_unused(NodeId c) {
    unused_[num_unused_] = c;
    num_unused_ += sizes_[c] == 0;
  }

  const Ties<W>& ties_;
  Replicas<State> states_;
  Buffer<NodeId> sizes_;
  Buffer<NodeId> unused_;
  std::size_t num_unused_ = 0;
};

}  // namespace tiekit::community
