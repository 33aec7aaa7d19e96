#include "links/three_steps.hpp"

#include <numeric>

#include "core/trials.hpp"
#include "links/sparse_sums.hpp"
#include "links/tally.hpp"

namespace tiekit {
namespace {

Buffer<double> shares_of(const Overlap& overlap, Context& ctx) {
  Buffer<double> shares(overlap.outgoing().num_nodes());
  parallel_for(ctx, overlap.outgoing().num_nodes(),
               [&](NodeId v) { shares[v] = overlap.share(v); });
  return shares;
}

// Follows the walks from one source at a time, on any worker.
class Scan {
 public:
  Scan(const Csr& g, OverlapKind kind, std::span<const std::uint8_t> side, Context& ctx)
      : g_(g),
        overlap_(g, kind, ctx),
        shares_(shares_of(overlap_, ctx)),
        side_(side),
        second_(ctx),
        third_(ctx) {
    for (NodeId v = 0; v < std::ssize(side); ++v) members_[side[v]].push_back(v);
  }

  // Calls visit(y, score) for each y with a positive score, unless `linked` has it.
  template <class Visit>
  void positives(NodeId x, const Csr& linked, int worker, Context& ctx, Visit visit) {
    drain(x, add_walks(x, linked, worker, ctx), visit);
  }

  // Offers the positive scores and the first k zeros.
  void offer(NodeId x, std::int64_t k, BestLinks& best, int worker, Context& ctx) {
    SparseSums& sums = add_walks(x, g_, worker, ctx);
    for (const NodeId y : members_[1 - side_[x]]) {
      if (k == 0 || !best.admits({0, x, y})) break;
      if (sums.holds(y) || !is_absent(g_, x, y)) continue;
      best.offer({0, x, y});
      --k;
    }
    drain(x, sums, [&](NodeId y, double score) { best.offer({score, x, y}); });
  }

 private:
  SparseSums& add_walks(NodeId x, const Csr& linked, int worker, Context& ctx) {
    SparseSums& second = second_.get(worker, g_.num_nodes());
    SparseSums& third = third_.get(worker, g_.num_nodes());
    Pacer pacer;
    const auto pass_on = [&](NodeId v, double sum, SparseSums& next) {
      pacer.spend(g_.degree(v), ctx);
      sum *= shares_[v];
      next.add(g_.neighbors(v), [&](EdgeId j) { return sum * g_.value(g_.begin(v) + j); });
    };
    second.start(0, 0, g_.num_nodes());
    third.start(0, 0, g_.num_nodes());
    for (EdgeId arc = g_.begin(x); arc < g_.end(x); ++arc) {
      pass_on(g_.target(arc), g_.value(arc), second);
    }
    second.drain(0, [&](NodeId v, double sum) { pass_on(v, sum, third); });
    for (const NodeId y : linked.neighbors(x)) third.drop(y);
    return third;
  }

  template <class Visit>
  void drain(NodeId x, SparseSums& sums, Visit visit) const {
    sums.drain(0, [&](NodeId y, double sum) { visit(y, overlap_.walk_score(sum, x, y)); });
  }

  const Csr& g_;
  Overlap overlap_;
  Buffer<double> shares_;
  std::span<const std::uint8_t> side_;
  std::array<std::vector<NodeId>, 2> members_;
  PerWorker<SparseSums> second_;
  PerWorker<SparseSums> third_;
};

}  // namespace

Buffer<double> three_step_scores(const Csr& g, OverlapKind kind, std::span<const NodePair> pairs,
                                 bool detour, Context& ctx) {
  const Overlap overlap(g, kind, ctx);
  const Csr& incoming = overlap.incoming();
  const Buffer<double> shares = shares_of(overlap, ctx);
  // Two steps from one end serve all its pairs, and each pair then reads the other end's row.
  Buffer<double> burden(g.num_nodes());
  parallel_nodes(ctx, g, [&](NodeId v, int /*worker*/) {
    double paths = 0;
    for (const NodeId u : g.neighbors(v)) paths += g.degree(u);
    burden[v] = paths / std::max(g.degree(v), 1) - g.degree(v);
  });
  const auto ends_of = [&](NodePair pair) {
    const auto [x, y] = pair;
    const bool turn = !g.directed() && std::pair(burden[y], y) < std::pair(burden[x], x);
    return turn ? NodePair{y, x} : pair;
  };
  Buffer<EdgeId> starts(g.num_nodes() + 2, 0);
  Pacer sorting;
  for (const NodePair pair : pairs) {
    sorting.spend(1, ctx);
    ++starts[ends_of(pair).source + 2];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  Buffer<EdgeId> places(pairs.size());
  for (EdgeId i = 0; i < std::ssize(pairs); ++i) {
    sorting.spend(1, ctx);
    places[starts[ends_of(pairs[i]).source + 1]++] = i;
  }

  Buffer<double> scores(pairs.size());
  PerWorker<Buffer<double>> scratch(ctx);
  const auto score_from = [&](NodeId x, int worker) {
    if (starts[x] == starts[x + 1]) return;
    Buffer<double>& second = scratch.get(worker, g.num_nodes(), 0.0);
    Pacer pacer;
    for (EdgeId arc = g.begin(x); arc < g.end(x); ++arc) {
      const NodeId u = g.target(arc);
      const double first = g.value(arc) * shares[u];
      pacer.spend(g.degree(u), ctx);
      for (EdgeId next = g.begin(u); next < g.end(u); ++next) {
        second[g.target(next)] += first * g.value(next);
      }
    }
    for (EdgeId at = starts[x]; at < starts[x + 1]; ++at) {
      const NodeId y = ends_of(pairs[places[at]]).target;
      const EdgeId own = detour ? g.find_arc(x, y) : kNoArc;
      const double direct = own == kNoArc ? 0 : g.value(own) * shares[y];
      double sum = 0;
      pacer.spend(incoming.degree(y), ctx);
      for (EdgeId arc = incoming.begin(y); arc < incoming.end(y); ++arc) {
        const NodeId v = incoming.target(arc);
        if (own != kNoArc && v == x) continue;
        sum += (second[v] - direct * incoming.value(arc)) * shares[v] * incoming.value(arc);
      }
      scores[places[at]] = overlap.walk_score(sum, x, y);
    }
    for (const NodeId u : g.neighbors(x)) {
      for (const NodeId v : g.neighbors(u)) second[v] = 0;
    }
    ctx.advance(starts[x + 1] - starts[x]);
  };
  ctx.expect(std::ssize(pairs));
  parallel_nodes(ctx, g, score_from, 512);
  return scores;
}

Links top_three_steps(const Csr& g, OverlapKind kind, std::span<const std::uint8_t> side,
                      std::span<const NodeId> sources, std::int64_t k, Context& ctx) {
  Scan scan(g, kind, side, ctx);
  PerWorker<BestLinks> found(ctx);
  ctx.expect(std::ssize(sources));
  parallel_trials(ctx, 0, std::ssize(sources), [&](std::int64_t i, int worker) {
    scan.offer(sources[i], k, found.get(worker, k, kNoBar), worker, ctx);
  });
  return best_of_all(found, k);
}

Links top_three_steps_of_each(const Csr& g, OverlapKind kind, std::span<const std::uint8_t> side,
                              std::span<const NodeId> sources, std::int64_t k, Context& ctx) {
  Scan scan(g, kind, side, ctx);
  return best_of_each(g, sources, k, kNoBar, ctx, [&](std::size_t i, int worker, BestLinks& best) {
    scan.offer(sources[i], k, best, worker, ctx);
  });
}

Buffer<std::int64_t> tally_three_steps(const Csr& g, OverlapKind kind, const Csr& linked,
                                       std::span<const NodeId> sources,
                                       std::span<const std::uint8_t> eligible,
                                       std::span<const double> cuts, Context& ctx) {
  Scan scan(g, kind, {}, ctx);
  PerWorker<ScoreTally> tallies(ctx);
  ctx.expect(std::ssize(sources));
  parallel_trials(ctx, 0, std::ssize(sources), [&](std::int64_t i, int worker) {
    ScoreTally& tally = tallies.get(worker, cuts);
    scan.positives(sources[i], linked, worker, ctx, [&](NodeId y, double score) {
      if (eligible[y] != 0) tally.add(score);
    });
  });
  return ScoreTally::total(tallies, cuts);
}

}  // namespace tiekit
