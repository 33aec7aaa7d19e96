#include "structure/squares.hpp"

#include <algorithm>
#include <numeric>

#include "core/build.hpp"
#include "structure/oriented.hpp"
#include "structure/tied_nodes.hpp"
#include "structure/triangles.hpp"

namespace tiekit {
namespace {

std::vector<NodeId> by_rising_degree(const Csr& g) {
  std::vector<NodeId> start(g.num_nodes() + 1, 0);
  for (NodeId v = 0; v < g.num_nodes(); ++v) ++start[g.degree(v) + 1];
  std::partial_sum(start.begin(), start.end(), start.begin());
  std::vector<NodeId> order(g.num_nodes());
  for (NodeId v = 0; v < g.num_nodes(); ++v) order[start[g.degree(v)]++] = v;
  return order;
}

class SquareCounter {
 public:
  explicit SquareCounter(NodeId n) : tally(n, 0), paths_(n, 0), opposite_(n + 1) {}

  // The squares whose highest-numbered corner is u.
  void count_from(NodeId u, const Csr& g) {
    const auto row = g.neighbors(u);
    const std::span sides(row.begin(), std::ranges::lower_bound(row, u));
    if (sides.size() < 2) return;
    NodeId* const paths = paths_.data();
    NodeId* last = opposite_.data();
    // A side's row holds u, which ends these loops.
    for (const NodeId v : sides) {
      for (const NodeId* w = g.neighbors(v).data(); *w != u; ++w) {
        *last = *w;
        last += paths[*w]++ == 0;
      }
    }
    for (const NodeId v : sides) {
      std::int64_t through = 0;
      for (const NodeId* w = g.neighbors(v).data(); *w != u; ++w) through += paths[*w] - 1;
      tally[v] += through;
    }
    std::int64_t total = 0;
    for (const NodeId w : std::span(opposite_.data(), last)) {
      const std::int64_t count = std::exchange(paths[w], 0);
      tally[w] += count * (count - 1) / 2;
      total += count * (count - 1) / 2;
    }
    tally[u] += total;
  }

  Buffer<std::int64_t> tally;

 private:
  Buffer<NodeId> paths_;
  Buffer<NodeId> opposite_;
};

Buffer<double> share_of_squares(const Csr& g, Context& ctx) {
  const NodeId n = g.num_nodes();
  const std::vector<NodeId> order = by_rising_degree(g);
  const Csr ranked = induced(g, order, ctx);
  const Buffer<std::int64_t> closed = triangles(ranked, ctx);
  const Buffer<std::int64_t> squares = tally_from_each_node<SquareCounter>(ctx, ranked, ranked);
  Buffer<double> share(n);
  parallel_nodes(ctx, ranked, [&](NodeId v, int /*worker*/) {
    std::int64_t onward = 0;
    for (const NodeId w : ranked.neighbors(v)) onward += ranked.degree(w) - 1;
    const std::int64_t possible = onward * (ranked.degree(v) - 1) - 2 * closed[v] - squares[v];
    share[order[v]] =
        possible > 0 ? static_cast<double>(squares[v]) / static_cast<double>(possible) : 0;
  });
  return share;
}

}  // namespace

Buffer<double> square_clustering(const Csr& g, Context& ctx) {
  return among_tied_nodes(g, share_of_squares, ctx);
}

}  // namespace tiekit
