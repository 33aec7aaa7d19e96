#include "links/dense_rows.hpp"

#include "links/tally.hpp"

namespace tiekit {
namespace {

// Calls visit(y, score) for the nodes that x is not linked to; with `once`, only above x.
template <class Visit>
void for_absent(const Csr& g, NodeId x, const double* row, bool once, Visit visit) {
  const auto linked = g.neighbors(x);
  NodeId y = once ? x + 1 : 0;
  for (auto next = std::ranges::lower_bound(linked, y); y < g.num_nodes(); ++y) {
    if (next != linked.end() && *next == y) {
      ++next;
    } else if (y != x) {
      visit(y, row[y]);
    }
  }
}

}  // namespace

Links best_in_rows(const Csr& g, std::span<const NodeId> sources, std::span<const double> rows,
                   std::int64_t k, Context& ctx) {
  BestLinks best(k, kNoBar);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    ctx.checkpoint();
    for_absent(g, sources[i], &rows[i * g.num_nodes()], !g.directed(),
               [&](NodeId y, double score) { best.offer({score, sources[i], y}); });
  }
  return as_arrays(best.sorted());
}

Links best_in_each_row(const Csr& g, std::span<const NodeId> sources, std::span<const double> rows,
                       std::int64_t k, Context& ctx) {
  return best_of_each(g, sources, k, kNoBar, ctx, [&](std::size_t i, int, BestLinks& best) {
    for_absent(g, sources[i], &rows[i * g.num_nodes()], false,
               [&](NodeId y, double score) { best.offer({score, sources[i], y}); });
  });
}

Buffer<std::int64_t> tally_rows(const Csr& linked, std::span<const NodeId> sources,
                                std::span<const double> rows,
                                std::span<const std::uint8_t> eligible,
                                std::span<const double> cuts, Context& ctx) {
  PerWorker<ScoreTally> tallies(ctx);
  parallel_tasks(ctx, std::ssize(sources), [&](std::int64_t i, int worker) {
    ScoreTally& tally = tallies.get(worker, cuts);
    for_absent(linked, sources[i], &rows[i * linked.num_nodes()], !linked.directed(),
               [&](NodeId y, double score) {
                 if (eligible[y] != 0) tally.add(score);
               });
  });
  return ScoreTally::total(tallies, cuts);
}

}  // namespace tiekit
