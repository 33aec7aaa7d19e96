#include "structure/triangles.hpp"

#include "structure/oriented.hpp"
#include "structure/tied_nodes.hpp"

namespace tiekit {
namespace {

// Counts the ties that each of some nodes has to the others.
class InnerDegrees {
 public:
  explicit InnerDegrees(NodeId n) : counts_(n, 0) {}

  // Calls visit(node, count) for each in turn.
  template <class Visit>
  void for_each(std::span<const NodeId> nodes, const Oriented& oriented, Visit visit) {
    std::uint32_t* const counts = counts_.data();
    for (const NodeId v : nodes) counts[v] = kMarked;
    for (const NodeId v : nodes) {
      std::uint32_t found = 0;
      for (const NodeId w : oriented.above(v)) {
        const std::uint32_t hit = counts[w] / kMarked;
        counts[w] += hit;
        found += hit;
      }
      counts[v] += found;
    }
    for (const NodeId v : nodes)
      visit(v, static_cast<NodeId>(std::exchange(counts[v], 0) - kMarked));
  }

 private:
  static constexpr std::uint32_t kMarked = 1U << 31;
  Buffer<std::uint32_t> counts_;  // The mark, plus the ties so far.
};

// Finds each triangle once, from its lowest corner, and credits all three.
class Counter {
 public:
  explicit Counter(NodeId n) : tally(n, 0), inner_(n) {}

  void count_from(NodeId u, const Oriented& oriented) {
    if (oriented.above(u).size() < 2) return;
    std::int64_t ends = 0;
    inner_.for_each(oriented.above(u), oriented, [&](NodeId v, NodeId count) {
      tally[v] += count;
      ends += count;
    });
    tally[u] += ends / 2;
  }

  Buffer<std::int64_t> tally;

 private:
  InnerDegrees inner_;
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

Buffer<std::int64_t> count_triangles(const Csr& g, Context& ctx) {
  return tally_from_each_node<Counter>(ctx, g, Oriented(g, ctx));
}

Buffer<double> plain_clustering(const Csr& g, Context& ctx) {
  const Buffer<std::int64_t> closed = count_triangles(g, ctx);
  Buffer<double> share(g.num_nodes());
  parallel_for(ctx, g.num_nodes(), [&](NodeId v) {
    share[v] = static_cast<double>(closed[v]) / std::max(pairs_of_neighbors(g, v), 1.0);
  });
  return share;
}

Buffer<NodeId> count_common_neighbors(const Csr& g, Context& ctx) {
  Buffer<NodeId> shared(g.num_arcs());
  const Oriented oriented(g, ctx);
  PerWorker<InnerDegrees> scratch(ctx);
  parallel_scans(ctx, g, [&](NodeId ego, int worker) {
    NodeId* next = shared.data() + g.begin(ego);
    if (g.degree(ego) == 1) *next = 0;
    if (g.degree(ego) < 2) return;
    scratch.get(worker, g.num_nodes())
        .for_each(g.neighbors(ego), oriented,
                  [&](NodeId /*alter*/, NodeId count) { *next++ = count; });
  });
  return shared;
}

}  // namespace

Buffer<std::int64_t> triangles(const Csr& g, Context& ctx) {
  return among_tied_nodes(g, count_triangles, ctx);
}

Buffer<double> clustering(const Csr& g, Context& ctx) {
  return among_tied_nodes(g, g.weighted() ? barrat_clustering : plain_clustering, ctx);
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
  const std::optional<TiedPart> tied = tied_part_if_sparse(g, ctx);
  return count_common_neighbors(tied ? tied->graph() : g, ctx);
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
