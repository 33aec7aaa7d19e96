#include "core/build.hpp"

#include <numeric>
#include <type_traits>

#include "core/each_arc.hpp"
#include "core/sorted_arcs.hpp"

namespace tiekit {
namespace {

template <class Payload>
Csr to_csr(SortedArcs<Payload> sorted, bool directed, Combine how, Context& ctx) {
  constexpr bool kValued = std::is_same_v<Payload, double>;
  Buffer<double> values(kValued ? sorted.num_distinct() : 0);
  auto [offsets, targets] = sorted.compress(
      [&]([[maybe_unused]] EdgeId at, [[maybe_unused]] const Arc<Payload>& arc,
          [[maybe_unused]] bool is_first) {
        if constexpr (kValued) {
          values[at] = is_first ? arc.payload : combined(how, values[at], arc.payload);
        }
      },
      ctx);
  return {std::move(offsets), std::move(targets), std::move(values), directed};
}

// Builds from g's arcs: rewrite(u, v, put) calls put(source, target) for each arc that u > v gives.
template <class Rewrite>
Csr rebuild(const Csr& g, NodeId num_nodes, bool directed, bool targets_rise, Combine how,
            Rewrite rewrite, Context& ctx) {
  const auto build = [&](auto payload) {
    using Sorted = SortedArcs<decltype(payload(0))>;
    const EdgeId size = g.num_arcs() + g.num_nodes();
    const auto bounds = balanced_bounds(g, size / Sorted::chunks_for(size) + 1);
    const auto emit = [&](std::int64_t chunk, auto sink) {
      for_each_arc(g, bounds[chunk], bounds[chunk + 1], [&](NodeId u, EdgeId arc) {
        rewrite(u, g.target(arc), [&](NodeId source, NodeId target) {
          sink({static_cast<std::uint32_t>(source), target, payload(arc)});
        });
      });
    };
    return to_csr(Sorted(num_nodes, g.num_arcs(), std::ssize(bounds) - 1, targets_rise, emit, ctx),
                  directed, how, ctx);
  };
  if (g.weighted()) return build([&](EdgeId arc) { return g.values()[arc]; });
  return build([](EdgeId /*arc*/) { return NoPayload{}; });
}

// A plain counting sort, for a graph that stays in the cache.
Csr transpose_small(const Csr& g) {
  Buffer<EdgeId> offsets(g.num_nodes() + 2, 0);
  for (const NodeId v : g.targets()) ++offsets[v + 2];
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  Buffer<NodeId> sources(g.num_arcs());
  Buffer<double> values(g.values().size());
  const auto deal = [&](auto place) {
    for_each_arc(g, 0, g.num_nodes(),
                 [place, next = &offsets[1], targets = g.targets().data()](NodeId u, EdgeId arc) {
                   place(next[targets[arc]]++, u, arc);
                 });
  };
  if (g.weighted()) {
    deal([&](EdgeId at, NodeId u, EdgeId arc) {
      sources[at] = u;
      values[at] = g.values()[arc];
    });
  } else {
    deal([out = sources.data()](EdgeId at, NodeId u, EdgeId /*arc*/) { out[at] = u; });
  }
  offsets.pop_back();
  return {std::move(offsets), std::move(sources), std::move(values), g.directed()};
}

}  // namespace

Csr build_csr(NodeId num_nodes, std::span<const NodePair> pairs, std::span<const double> values,
              bool directed, Combine how, Context& ctx) {
  const auto build = [&](auto payload) {
    return to_csr(sort_rows(num_nodes, pairs, directed, payload, ctx), directed, how, ctx);
  };
  if (values.empty()) return build([](EdgeId /*row*/) { return NoPayload{}; });
  return build([&](EdgeId row) { return values[row]; });
}

Csr transpose(const Csr& g, Context& ctx) {
  if (g.num_arcs() + g.num_nodes() <= 1 << 19) return transpose_small(g);
  const auto reverse = [](NodeId u, NodeId v, auto put) { put(v, u); };
  return rebuild(g, g.num_nodes(), g.directed(), true, Combine::kSum, reverse, ctx);
}

Csr symmetrize(const Csr& g, Combine how, Context& ctx) {
  if (!g.directed()) return g;
  const auto both_ways = [](NodeId u, NodeId v, auto put) {
    put(u, v);
    if (u != v) put(v, u);
  };
  return rebuild(g, g.num_nodes(), false, false, how, both_ways, ctx);
}

Csr without_loops(const Csr& g, Context& ctx) {
  const NodeId n = g.num_nodes();
  Buffer<EdgeId> offsets(n + 1, 0);
  parallel_nodes(ctx, g, [&](NodeId v, int /*worker*/) {
    offsets[v + 1] = g.degree(v) - (g.find_arc(v, v) != kNoArc);
  });
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  if (offsets[n] == g.num_arcs()) return g;
  Buffer<NodeId> targets(offsets[n]);
  Buffer<double> values(g.weighted() ? offsets[n] : 0);
  parallel_nodes(ctx, g, [&](NodeId v, int /*worker*/) {
    EdgeId out = offsets[v];
    for (EdgeId arc = g.begin(v); arc < g.end(v); ++arc) {
      if (g.target(arc) == v) continue;
      if (g.weighted()) values[out] = g.value(arc);
      targets[out++] = g.target(arc);
    }
  });
  return {std::move(offsets), std::move(targets), std::move(values), g.directed()};
}

Csr induced(const Csr& g, std::span<const NodeId> nodes, Context& ctx) {
  const auto count = static_cast<NodeId>(nodes.size());
  const bool in_order = std::ranges::is_sorted(nodes);
  if (in_order && count == g.num_nodes()) return g;
  Buffer<NodeId> position(g.num_nodes(), kNoNode);
  parallel_for(ctx, count, [&](NodeId i) { position[nodes[i]] = i; });
  const auto rename = [&](NodeId u, NodeId v, auto put) {
    if (position[u] != kNoNode && position[v] != kNoNode) put(position[u], position[v]);
  };
  return rebuild(g, count, g.directed(), in_order, Combine::kSum, rename, ctx);
}

Buffer<NodePair> arc_ends(const Csr& g, Context& ctx) {
  Buffer<NodePair> ends(g.num_arcs());
  parallel_nodes(ctx, g, [&](NodeId v, int /*worker*/) {
    for (EdgeId arc = g.begin(v); arc < g.end(v); ++arc) ends[arc] = {v, g.target(arc)};
  });
  return ends;
}

Buffer<EdgeId> find_arcs(const Csr& g, std::span<const NodePair> pairs, Context& ctx) {
  Buffer<EdgeId> arcs(pairs.size());
  parallel_for(ctx, pairs.size(),
               [&](std::size_t i) { arcs[i] = g.find_arc(pairs[i].source, pairs[i].target); });
  return arcs;
}

}  // namespace tiekit
