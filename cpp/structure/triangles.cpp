#include "structure/triangles.hpp"

#include "structure/oriented.hpp"

namespace tiekit {
namespace {

// Finds each triangle once, from its lowest corner, and credits all three.
class Counter {
 public:
  explicit Counter(NodeId n) : tally(n, 0), closing_(n, 0) {}

  void count_from(NodeId u, const Oriented& oriented) {
    const auto above = oriented.above(u);
    if (above.size() < 2) return;
    std::uint32_t* const closing = closing_.data();
    for (const NodeId v : above) closing[v] = kMarked;
    std::int64_t total = 0;
    for (const NodeId v : above) {
      std::uint32_t found = 0;
      for (const NodeId w : oriented.above(v)) {
        const std::uint32_t hit = closing[w] / kMarked;
        closing[w] += hit;
        found += hit;
      }
      tally[v] += found;
      total += found;
    }
    for (const NodeId w : above) tally[w] += std::exchange(closing[w], 0) - kMarked;
    tally[u] += total;
  }

  Buffer<std::int64_t> tally;

 private:
  static constexpr std::uint32_t kMarked = 1U << 31;
  Buffer<std::uint32_t> closing_;  // The mark, plus the triangles in which this is the top corner.
};

double pairs_of_neighbors(const Csr& g, NodeId v) { return 0.5 * g.degree(v) * (g.degree(v) - 1); }

Buffer<double> barrat_clustering(const Csr& g, Context& ctx) {
  const Buffer<NodeId> shared = common_neighbors(g, ctx);
  Buffer<double> share(g.num_nodes());
  parallel_nodes(ctx, g, [&](NodeId v, int /*worker*/) {
    double closed = 0;
    double total = 0;
    for (EdgeId arc = g.begin(v); arc < g.end(v); ++arc) {
      closed += g.value(arc) * shared[arc];
      total += g.value(arc);
    }
    share[v] = closed > 0 ? closed / (total * (g.degree(v) - 1)) : 0;
  });
  return share;
}

}  // namespace

Buffer<std::int64_t> triangles(const Csr& g, Context& ctx) {
  return tally_from_each_node<Counter>(ctx, g, Oriented(g, ctx));
}

Buffer<double> clustering(const Csr& g, Context& ctx) {
  if (g.weighted()) return barrat_clustering(g, ctx);
  const Buffer<std::int64_t> closed = triangles(g, ctx);
  Buffer<double> share(g.num_nodes());
  parallel_for(ctx, g.num_nodes(), [&](NodeId v) {
    share[v] = static_cast<double>(closed[v]) / std::max(pairs_of_neighbors(g, v), 1.0);
  });
  return share;
}

double transitivity(const Csr& g, Context& ctx) {
  const Buffer<std::int64_t> at_node = triangles(g, ctx);
  std::int64_t closed = 0;
  double pairs = 0;
  for (NodeId v = 0; v < g.num_nodes(); ++v) {
    closed += at_node[v];
    pairs += pairs_of_neighbors(g, v);
  }
  return static_cast<double>(closed) / std::max(pairs, 1.0);
}

Buffer<NodeId> common_neighbors(const Csr& g, Context& ctx) {
  Buffer<NodeId> shared(g.num_arcs(), 0);
  parallel_egos(ctx, g, [&](NodeId ego, AlterTies& ties, int /*worker*/) {
    NodeId* const row = shared.data() + g.begin(ego);
    ties.for_each(ego, [&](NodeId i, NodeId j, double /*value*/) {
      ++row[i];
      ++row[j];
    });
  });
  return shared;
}

Buffer<double> triangle_products(const Csr& g, std::span<const double> near,
                                 std::span<const double> far, Context& ctx) {
  Buffer<double> sums(g.num_nodes());
  const Csr valued = g.with_values({far.begin(), far.end()});
  parallel_egos(ctx, valued, [&](NodeId ego, AlterTies& ties, int /*worker*/) {
    const double* const row = near.data() + g.begin(ego);
    double sum = 0;
    ties.for_each(ego, [&](NodeId i, NodeId j, double value) { sum += row[i] * row[j] * value; });
    sums[ego] = sum;
  });
  return sums;
}

}  // namespace tiekit
