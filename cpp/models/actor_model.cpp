// Actors take turns, at random times, to toggle the one tie they like best under a logit choice
// (Snijders, Sociological Methodology 31, 2001). A turn costs O(n + the two-step neighbourhood).
#include "models/actor_model.hpp"

#include "models/changing_graph.hpp"

namespace tiekit {
namespace {

class Actors {
 public:
  Actors(const Csr& g, const Terms& effects, Context& ctx)
      : graph_(g, ctx),
        effects_(effects),
        n_(g.num_nodes()),
        changes_(filled(effects.size() * n_, 0.0, ctx)),
        chances_(filled(n_, 0.0, ctx)),
        scores_(1 + effects.size(), 0.0) {}

  const ChangingGraph& graph() const { return graph_; }
  // The derivatives of the log-probability of the turns taken: the rate's, then the weights'.
  std::span<const double> scores() const { return scores_; }

  void evolve(std::span<const double> weights, double rate, Random random, Context& ctx) {
    const double pace = rate * static_cast<double>(n_);
    double turns = 0;
    double time = random.exponential();
    while (time < pace) {
      ctx.checkpoint();
      take_turn(random.below(graph_.num_nodes()), weights, random);
      time += random.exponential();
      ++turns;
    }
    scores_[0] = turns / rate - static_cast<double>(n_);
  }

  std::vector<double> statistics(Context& ctx) {
    std::vector<double> totals(effects_.size(), 0.0);
    for (NodeId u = 0; u < graph_.num_nodes(); ++u) {
      ctx.checkpoint();
      if (graph_.out(u).empty()) continue;
      for (std::size_t k = 0; k < totals.size(); ++k) totals[k] += statistic(k, u);
    }
    return totals;
  }

 private:
  std::span<double> changes(std::size_t k) { return {changes_.data() + k * n_, n_}; }

  double statistic(std::size_t k, NodeId u) {
    const Term& effect = effects_.items[k];
    const auto degree = static_cast<double>(graph_.out(u).size());
    if (effect.kind == TermKind::kActivity) return degree * degree;
    list_worth(effect, u, changes(k), /*ties_only=*/true);
    double sum = 0;
    for (const auto link : graph_.out(u)) sum += changes(k)[link.node];
    // A triplet holds two of the actor's own ties.
    return effect.kind == TermKind::kTriplets ? sum / 2 : sum;
  }

  // For each v, or with `ties_only` for u's friends: u's effect with the tie to v, minus that
  // without.
  void list_worth(const Term& effect, NodeId u, std::span<double> worth, bool ties_only) const {
    const auto fill = [&](auto value) {
      if (ties_only) {
        for (const auto link : graph_.out(u)) worth[link.node] = value(link.node);
      } else {
        for (NodeId v = 0; v < std::ssize(worth); ++v) worth[v] = value(v);
      }
    };
    const auto raise = [&](ChangingGraph::Links links, double by) {
      for (const auto link : links) worth[link.node] += by;
    };
    if (effect.depends_on_pair_alone()) {
      fill([&](NodeId v) { return effect.of_pair(n_, u, v); });
    } else if (effect.kind == TermKind::kPopularity) {
      fill([&](NodeId v) { return static_cast<double>(graph_.in(v).size() + 1); });
      raise(graph_.out(u), -1);
    } else if (effect.kind == TermKind::kActivity) {
      fill([gain = static_cast<double>(2 * graph_.out(u).size() + 1)](NodeId) { return gain; });
      raise(graph_.out(u), -2);
    } else {
      fill([](NodeId) { return 0.0; });
      if (effect.kind == TermKind::kMutual) {
        raise(graph_.in(u), 1);
      } else if (effect.kind == TermKind::kCycles) {
        for (const auto link : graph_.in(u)) raise(graph_.in(link.node), 1);
      } else {
        for (const auto link : graph_.out(u)) {
          raise(graph_.out(link.node), 1);
          raise(graph_.in(link.node), 1);
        }
      }
    }
  }

  // Choosing oneself changes nothing.
  void take_turn(NodeId u, std::span<const double> weights, Random& random) {
    std::ranges::fill(chances_, 0.0);
    for (std::size_t k = 0; k < weights.size(); ++k) {
      const std::span<double> change = changes(k);
      list_worth(effects_.items[k], u, change, /*ties_only=*/false);
      for (const auto link : graph_.out(u)) change[link.node] = -change[link.node];
      change[u] = 0;
      const double weight = weights[k];
      for (std::size_t v = 0; v < n_; ++v) chances_[v] += weight * change[v];
    }
    const double total = exponentiate();
    double left = random.uniform() * total;
    NodeId chosen = 0;
    while (chosen + 1 < graph_.num_nodes() && (left -= chances_[chosen]) >= 0) ++chosen;
    for (std::size_t k = 0; k < weights.size(); ++k) {
      scores_[1 + k] += changes(k)[chosen] - weighted_sum(changes(k)) / total;
    }
    if (chosen != u) graph_.toggle(u, chosen);
  }

  // Turns utilities into relative chances, and returns their sum.
  double exponentiate() {
    const double best = std::ranges::max(chances_);
    double total = 0;
    // Most alters are strangers of equal worth.
    double utility = best;
    double power = 1;
    for (double& chance : chances_) {
      if (chance != utility) power = std::exp((utility = chance) - best);
      total += chance = power;
    }
    return total;
  }

  double weighted_sum(std::span<const double> values) const {
    std::array<double, 4> lanes{};
    std::size_t v = 0;
    for (; v + 4 <= n_; v += 4) {
      for (std::size_t i = 0; i < 4; ++i) lanes[i] += chances_[v + i] * values[v + i];
    }
    for (; v < n_; ++v) lanes[0] += chances_[v] * values[v];
    return lanes[0] + lanes[1] + lanes[2] + lanes[3];
  }

  ChangingGraph graph_;
  const Terms& effects_;
  std::size_t n_;
  Buffer<double> changes_;
  Buffer<double> chances_;
  std::vector<double> scores_;
};

double count_changed_arcs(const Csr& before, const ChangingGraph& after) {
  EdgeId kept = 0;
  for (const auto [u, v] : after.edges()) kept += before.find_arc(u, v) != kNoArc;
  return static_cast<double>(before.num_arcs() + after.num_ties() - 2 * kept);
}

}  // namespace

std::vector<double> actor_statistics(const Csr& g, const Terms& effects, Context& ctx) {
  return Actors(g, effects, ctx).statistics(ctx);
}

Buffer<NodePair> actor_evolve(const Csr& g, const Terms& effects, std::span<const double> weights,
                              double rate, std::uint64_t seed, Context& ctx) {
  Actors actors(g, effects, ctx);
  actors.evolve(weights, rate, Random(seed), ctx);
  return actors.graph().edges();
}

Buffer<double> actor_moments(const Csr& g, const Terms& effects, std::span<const double> weights,
                             double rate, std::int64_t first, std::int64_t runs, std::uint64_t seed,
                             Context& ctx) {
  const std::size_t width = 2 * (1 + effects.size());
  Buffer<double> table(runs * width);
  const Actors start(g, effects, ctx);
  parallel_tasks(ctx, runs, [&](std::int64_t run, int /*worker*/) {
    Actors actors = start;
    actors.evolve(weights, rate, Random(seed, first + run), ctx);
    double* row = &table[run * width];
    *row = count_changed_arcs(g, actors.graph());
    std::ranges::copy(actors.scores(), std::ranges::copy(actors.statistics(ctx), row + 1).out);
  });
  return table;
}

}  // namespace tiekit
