#include "links/three_steps.hpp"

#include <numeric>

#include "core/trials.hpp"
#include "links/sparse_sums.hpp"

namespace tiekit {
namespace {

Buffer<double> shares_of(const Overlap& overlap, Context& ctx) {
  Buffer<double> shares(overlap.outgoing().num_nodes());
  parallel_for(ctx, overlap.outgoing().num_nodes(),
               [&](NodeId v) { shares[v] = overlap.share(v); });
  return shares;
}

}  // namespace

Buffer<double> three_step_rows(const Csr& g, OverlapKind kind, std::span<const NodeId> sources,
                               Context& ctx) {
  const NodeId n = g.num_nodes();
  const Buffer<double> shares = shares_of(Overlap(g, kind, ctx), ctx);
  Buffer<double> rows(sources.size() * n);
  PerWorker<SparseSums> second_steps(ctx);
  parallel_tasks(ctx, std::ssize(sources), [&](std::int64_t i, int worker) {
    SparseSums& second = second_steps.get(worker, n);
    Pacer pacer;
    second.start(0, 0, n);
    for (EdgeId arc = g.begin(sources[i]); arc < g.end(sources[i]); ++arc) {
      const NodeId u = g.target(arc);
      const double first = g.value(arc) * shares[u];
      pacer.spend(g.degree(u), ctx);
      second.add(g.neighbors(u), [&](EdgeId j) { return first * g.value(g.begin(u) + j); });
    }
    double* const row = &rows[i * n];
    std::fill_n(row, n, 0.0);
    second.drain(0, [&](NodeId v, double sum) {
      pacer.spend(g.degree(v), ctx);
      sum *= shares[v];
      for (EdgeId arc = g.begin(v); arc < g.end(v); ++arc) row[g.target(arc)] += sum * g.value(arc);
    });
  });
  return rows;
}

Buffer<double> three_step_scores(const Csr& g, OverlapKind kind, std::span<const NodePair> pairs,
                                 bool detour, Context& ctx) {
  const Csr& incoming = g.transposed(ctx);
  const Buffer<double> shares = shares_of(Overlap(g, kind, ctx), ctx);
  // Two steps from one end serve all its pairs, so that should be the end with more arcs.
  const auto ends_of = [&](NodePair pair) {
    const auto [x, y] = pair;
    const bool turn = !g.directed() && std::pair(g.degree(x), x) < std::pair(g.degree(y), y);
    return turn ? NodePair{y, x} : pair;
  };
  Buffer<EdgeId> starts(g.num_nodes() + 2, 0);
  for (const NodePair pair : pairs) ++starts[ends_of(pair).source + 2];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  ctx.checkpoint();
  Buffer<EdgeId> places(pairs.size());
  for (EdgeId i = 0; i < std::ssize(pairs); ++i) places[starts[ends_of(pairs[i]).source + 1]++] = i;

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
      scores[places[at]] = sum;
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

}  // namespace tiekit
