#include "structure/census.hpp"

#include <array>
#include <numeric>

#include "structure/oriented.hpp"
#include "structure/triangles.hpp"
#include "traversal/dyads.hpp"

namespace tiekit {
namespace {

enum Triad {
  k021D,
  k021U,
  k021C,
  k111D,
  k111U,
  k030T,
  k030C,
  k201,
  k120D,
  k120U,
  k120C,
  k210,
  k300,
  kNumTriads
};

constexpr std::array kTies{kOutward, kInward, kMutual};

constexpr Tie reversed(Tie tie) { return tie == kMutual ? tie : static_cast<Tie>(kMutual - tie); }

// From the two ties of the middle node.
constexpr Triad open_triad(Tie a, Tie b) {
  if (a == b) return a == kMutual ? k201 : a == kOutward ? k021D : k021U;
  if (a != kMutual && b != kMutual) return k021C;
  return (a & b) == kInward ? k111D : k111U;
}

// From the ties met in going once round.
constexpr Triad closed_triad(Tie a, Tie b, Tie c) {
  const int mutual = (a == kMutual) + (b == kMutual) + (c == kMutual);
  if (mutual > 1) return mutual == 3 ? k300 : k210;
  if (mutual == 0) return a == b && b == c ? k030C : k030T;
  const Tie to_apex = a == kMutual ? b : b == kMutual ? c : a;
  const Tie from_apex = a == kMutual ? c : b == kMutual ? a : b;
  if (to_apex == from_apex) return k120C;
  return from_apex == kOutward ? k120D : k120U;
}

// Pairs of a node's ties: all of them, and those that a third tie closes.
struct Corners {
  using ByTie = std::array<std::int64_t, kMutual + 1>;
  std::array<ByTie, kMutual + 1> all{};
  std::array<std::array<ByTie, kMutual + 1>, kMutual + 1> closed{};

  void add_pairs(const ByTie& degree) {
    for (const Tie a : kTies) {
      all[a][a] += degree[a] * (degree[a] - 1) / 2;
      for (int b = kOutward; b < a; ++b) all[a][b] += degree[a] * degree[b];
    }
  }

  // Triangles come out thrice, once for each corner.
  void add_to(std::span<std::int64_t> counts) const {
    for (const Tie a : kTies) {
      for (const Tie b : kTies) {
        counts[open_triad(a, b)] += all[a][b];
        for (const Tie between : kTies) {
          counts[open_triad(a, b)] -= closed[a][b][between];
          counts[closed_triad(a, between, reversed(b))] += closed[a][b][between];
        }
      }
    }
  }
};

}  // namespace

Csr with_tie_kinds(const Csr& g, Context& ctx) {
  const Dyads dyads = dyads_of(g, ctx);
  Buffer<double> kind(dyads.forth.num_arcs());
  parallel_for(ctx, dyads.forth.num_arcs(), [&](EdgeId arc) {
    kind[arc] =
        (dyads.forth.value(arc) > 0 ? kOutward : 0) | (dyads.back.value(arc) > 0 ? kInward : 0);
  });
  return dyads.forth.with_values(std::move(kind));
}

Buffer<NodeId> mutual_degrees(const Csr& g, Context& ctx) {
  if (!g.directed()) return degrees_of(g);
  Buffer<NodeId> mutual(g.num_nodes(), 0);
  // Sources come in rising order, so one cursor a row finds every arc back to them. Its next
  // target is kept apart, which answers most questions without touching the row.
  Buffer<EdgeId> cursor(g.offsets().begin(), g.offsets().end());
  Buffer<NodeId> next(g.num_nodes());
  const auto at_cursor = [&](NodeId v) {
    return cursor[v] < g.end(v) ? g.target(cursor[v]) : kMaxNodes;
  };
  for (NodeId v = 0; v < g.num_nodes(); ++v) next[v] = at_cursor(v);
  for (NodeId u = 0; u < g.num_nodes(); ++u) {
    if (u % 1024 == 0) ctx.checkpoint();
    for (EdgeId arc = g.end(u) - 1; arc >= cursor[u] && g.target(arc) > u; --arc) {
      const NodeId v = g.target(arc);
      for (; next[v] < u; next[v] = at_cursor(v)) ++cursor[v];
      mutual[u] += next[v] == u;
      mutual[v] += next[v] == u;
    }
  }
  return mutual;
}

Buffer<std::int64_t> connected_triads(const Csr& g, Context& ctx) {
  PerWorker<Corners> corners(ctx);
  if (g.directed()) {
    const Csr ties = with_tie_kinds(g, ctx);
    parallel_egos(ctx, ties, [&](NodeId ego, AlterTies& among, int worker) {
      Corners& own = corners.get(worker);
      const auto kind = [&](NodeId i) {
        return static_cast<int>(ties.values()[ties.begin(ego) + i]);
      };
      Corners::ByTie degree{};
      for (NodeId i = 0; i < ties.degree(ego); ++i) ++degree[kind(i)];
      own.add_pairs(degree);
      among.for_each(ego, [&](NodeId i, NodeId j, double between) {
        ++own.closed[kind(i)][kind(j)][static_cast<int>(between)];
      });
    });
  } else {
    Corners& own = corners.get(0);
    const Buffer<std::int64_t> closed = triangles(g, ctx);
    own.closed[kMutual][kMutual][kMutual] = std::reduce(closed.begin(), closed.end());
    for (NodeId v = 0; v < g.num_nodes(); ++v) own.add_pairs({0, 0, 0, g.degree(v)});
  }
  Buffer<std::int64_t> counts(kNumTriads, 0);
  corners.for_each([&](const Corners& part) { part.add_to(counts); });
  for (const Triad closed : {k030T, k030C, k120D, k120U, k120C, k210, k300}) counts[closed] /= 3;
  return counts;
}

}  // namespace tiekit
