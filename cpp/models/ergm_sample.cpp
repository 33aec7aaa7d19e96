// Metropolis-Hastings with the tie / no-tie proposal (Morris, Handcock and Hunter, J. Stat. Softw.
// 24(4), 2008): half the proposals remove a tie, so sparse graphs mix.
#include <numeric>

#include "models/ergm.hpp"
#include "models/ergm_state.hpp"

namespace tiekit {
namespace {

class Chain {
 public:
  Chain(const Csr& g, const Terms& terms, std::span<const double> theta, Random random,
        Context& ctx)
      : state_(g, terms, ctx),
        theta_(theta),
        pairs_(g.num_nodes() * (g.num_nodes() - 1.0) / (g.directed() ? 1 : 2)),
        random_(random) {}

  const ErgmState& state() const { return state_; }

  // Returns whether the number of ties stayed in bounds.
  bool run(std::int64_t steps, EdgeId fewest, EdgeId most, Context& ctx) {
    for (std::int64_t done = 0; done < steps && pairs_ > 0; ++done) {
      if (done % 256 == 0) ctx.checkpoint();
      step();
      const EdgeId ties = state_.graph().num_ties();
      if (ties < fewest || ties > most) return false;
    }
    ctx.advance(steps);
    return true;
  }

 private:
  // How much likelier a given tie is to be proposed among `ties` than it is once removed.
  double removal_bias(EdgeId ties) const {
    const double bias = pairs_ / static_cast<double>(ties) + 1;
    return ties == 1 ? bias / 2 : bias;
  }

  void step() {
    const ChangingGraph& g = state_.graph();
    NodePair pair{};
    TieId tie = kNoTie;
    if (g.num_ties() > 0 && random_.below(2) == 0) {
      tie = g.uniform_tie(random_);
      pair = g.ends(tie);
    } else {
      pair = {random_.below(g.num_nodes()), random_.below(g.num_nodes() - 1)};
      pair.target += pair.target >= pair.source;
      tie = g.find(pair.source, pair.target);
    }
    const auto change = state_.change(pair, tie);
    const double odds =
        std::exp(std::inner_product(change.begin(), change.end(), theta_.begin(), 0.0));
    const double chance = random_.uniform();
    if (tie == kNoTie ? chance < odds * removal_bias(g.num_ties() + 1)
                      : chance * odds * removal_bias(g.num_ties()) < 1) {
      state_.accept();
    }
  }

  ErgmState state_;
  std::span<const double> theta_;
  double pairs_;
  Random random_;
};

}  // namespace

std::tuple<Buffer<double>, Buffer<EdgeId>, Buffer<NodePair>> ergm_sample(
    const Csr& g, const Terms& terms, std::span<const double> theta, std::int64_t burn_in,
    std::int64_t interval, std::int64_t chains, std::int64_t draws, EdgeId fewest, EdgeId most,
    bool keep, std::uint64_t seed, Context& ctx) {
  Buffer<double> statistics(chains * draws * terms.size(), kNaN);
  Buffer<EdgeId> ties(chains * draws);
  std::vector<Buffer<NodePair>> graphs(keep ? chains * draws : 0);
  ctx.expect(chains * (burn_in + draws * interval));
  parallel_tasks(ctx, chains, [&](std::int64_t c, int /*worker*/) {
    Chain chain(g, terms, theta, Random(seed, c), ctx);
    bool alive = chain.run(burn_in, fewest, most, ctx);
    for (std::int64_t draw = c * draws; draw < (c + 1) * draws; ++draw) {
      alive = alive && chain.run(interval, fewest, most, ctx);
      ties[draw] = chain.state().graph().num_ties();
      if (alive) std::ranges::copy(chain.state().statistics(), &statistics[draw * terms.size()]);
      if (keep) graphs[draw] = chain.state().graph().edges();
    }
  });
  Buffer<NodePair> edges;
  for (const auto& graph : graphs) edges.insert(edges.end(), graph.begin(), graph.end());
  return {std::move(statistics), std::move(ties), std::move(edges)};
}

}  // namespace tiekit
