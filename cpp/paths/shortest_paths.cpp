#include "paths/shortest_paths.hpp"

#include <algorithm>

#include "core/simd.hpp"
#include "paths/bucket_search.hpp"
#include "paths/length_sums.hpp"
#include "traversal/bfs.hpp"
#include "traversal/dijkstra.hpp"
#include "traversal/few_reached.hpp"
#include "traversal/lane_distances.hpp"
#include "traversal/many_source_bfs.hpp"

namespace tiekit {
namespace {

constexpr std::size_t kLeastForBuckets = 512;
// Below this, setting up a Bfs costs too little to try doing without.
constexpr std::size_t kLeastForTrial = 1 << 17;

void write_depths(const Bfs& search, double* row, Context& ctx) {
  const auto depths = search.depths();
  parallel_ranges(ctx, depths.size(), 4 * kGrain, [&](std::size_t begin, std::size_t end, int) {
    with_simd([&]<SimdLevel>() TIEKIT_INLINE {
      for (std::size_t v = begin; v < end; ++v) {
        row[v] = depths[v] + (depths[v] == Bfs::kUnreached ? kInfinity : 0.0);
      }
    });
  });
}

void write_rows_by_lanes(const Csr& g, std::span<const NodeId> sources, double* rows,
                         Context& ctx) {
  // So many nodes' lanes stay in the cache while they are dealt out to the rows.
  constexpr std::size_t kBlock = 128;
  const std::size_t n = g.num_nodes();
  const Buffer<NodeId> order = in_nearby_batches(g, g.transposed(ctx), sources, kLanes, ctx);
  Buffer<std::size_t> start_of(n);
  for (std::size_t i = 0; i < sources.size(); ++i) start_of[sources[i]] = i * n;
  PerWorker<LaneDistances> searches(ctx);
  ctx.expect(std::ssize(order));
  const std::int64_t grain = kLanes * (1 + kGrain / (1 + g.num_nodes() + g.num_arcs()));
  parallel_ranges(ctx, order.size(), grain, [&](std::size_t begin, std::size_t end, int worker) {
    LaneDistances& search = searches.get(worker, g, 0);
    for (std::size_t first = begin; first < end; first += kLanes) {
      const std::span<const NodeId> batch(&order[first],
                                          std::min<std::size_t>(kLanes, end - first));
      search.find(batch, ctx);
      parallel_ranges(ctx, n, kBlock, [&](std::size_t low, std::size_t high, int /*worker*/) {
        for (std::size_t lane = 0; lane < batch.size(); ++lane) {
          double* const row = rows + start_of[batch[lane]];
          for (std::size_t v = low; v < high; ++v) row[v] = search.rows()[v].lane[lane];
        }
      });
      ctx.advance(std::ssize(batch));
    }
  });
  parallel_ranges(ctx, sources.size(), grain,
                  [&](std::size_t begin, std::size_t end, int /*worker*/) {
                    for (std::size_t i = begin; i < end; ++i) {
                      const std::size_t written = start_of[sources[i]];
                      if (written != i * n) std::copy_n(rows + written, n, rows + i * n);
                    }
                  });
}

// Joins the two halves of a path at `middle`; each function steps towards its end, then to kNoNode.
template <class Back, class Forth>
Buffer<NodeId> join_at(NodeId middle, Back towards_source, Forth towards_target) {
  Buffer<NodeId> path;
  if (middle == kNoNode) return path;
  for (NodeId v = middle; v != kNoNode; v = towards_source(v)) path.push_back(v);
  std::ranges::reverse(path);
  for (NodeId v = towards_target(middle); v != kNoNode; v = towards_target(v)) path.push_back(v);
  return path;
}

Buffer<NodeId> path_by_hops(const Csr& g, NodeId source, NodeId target, Context& ctx) {
  const Csr& incoming = g.transposed(ctx);
  Bfs forward(g, &incoming);
  Bfs backward(incoming, &g);
  forward.start({&source, 1});
  backward.start({&target, 1});
  NodeId middle = source == target ? source : kNoNode;
  while (middle == kNoNode) {
    const bool go_forward = forward.frontier().size() <= backward.frontier().size();
    Bfs& growing = go_forward ? forward : backward;
    const Bfs& other = go_forward ? backward : forward;
    if (!growing.expand(ctx)) break;
    const auto level = growing.frontier();
    const auto met =
        std::ranges::find_if(level, [&](NodeId v) { return other.depth(v) != Bfs::kUnreached; });
    if (met != level.end()) middle = *met;
  }
  const auto step_back = [](const Bfs& search, const Csr& reversed) {
    return [&](NodeId v) {
      const NodeId wanted = search.depth(v) - 1;
      if (wanted < 0) return kNoNode;
      const auto row = reversed.neighbors(v);
      return *std::ranges::find_if(row, [&](NodeId u) { return search.depth(u) == wanted; });
    };
  };
  return join_at(middle, step_back(forward, incoming), step_back(backward, g));
}

Buffer<NodeId> path_by_lengths(const Csr& g, NodeId source, NodeId target, Context& ctx) {
  const Csr& incoming = g.transposed(ctx);
  Dijkstra forward(g);
  Dijkstra backward(incoming);
  forward.start(source);
  backward.start(target);
  NodeId middle = source == target ? source : kNoNode;
  double best = source == target ? 0 : kInfinity;
  for (bool go_forward = true; forward.next_distance() + backward.next_distance() < best;
       go_forward = !go_forward) {
    ctx.checkpoint();
    const NodeId u = (go_forward ? forward : backward).settle();
    for (const NodeId v : (go_forward ? g : incoming).neighbors(u)) {
      const double through = forward.distance(v) + backward.distance(v);
      if (through < best) {
        best = through;
        middle = v;
      }
    }
  }
  return join_at(
      middle, [&](NodeId v) { return forward.parent(v); },
      [&](NodeId v) { return backward.parent(v); });
}

}  // namespace

Buffer<double> distances(const Csr& g, std::span<const NodeId> sources, Context& ctx) {
  const std::size_t n = g.num_nodes();
  Buffer<double> rows(sources.size() * n);
  if (g.weighted() && worth_lanes(g, sources, ctx)) {
    write_rows_by_lanes(g, sources, rows.data(), ctx);
    return rows;
  }
  if (!g.weighted() && sources.size() == 1 && n >= kLeastForTrial) {
    if (const auto few = reach_if_few(g, sources)) {
      fill_with_infinity(rows, ctx);
      for (std::size_t i = 0; i < few->nodes.size(); ++i) rows[few->nodes[i]] = few->depths[i];
      return rows;
    }
  }
  const Csr* incoming = nullptr;
  if (!g.weighted()) {
    incoming = sources.size() > 2 ? &g.transposed(ctx) : g.transposed_if_it_pays(ctx);
  }
  PerWorker<Bfs> by_hops(ctx);
  PerWorker<Dijkstra> by_lengths(ctx);
  ctx.expect(std::ssize(sources));
  const std::int64_t grain = 1 + kGrain / (1 + g.num_nodes() + g.num_arcs());
  parallel_ranges(ctx, sources.size(), grain, [&](std::size_t begin, std::size_t end, int worker) {
    for (std::size_t i = begin; i < end; ++i) {
      if (g.weighted()) {
        const std::span<double> row(&rows[i * n], n);
        if (n < kLeastForBuckets || !search_by_buckets(g, sources[i], row, ctx)) {
          Dijkstra& search = by_lengths.get(worker, g);
          search.run(sources[i], ctx);
          std::ranges::copy(search.distances(), row.begin());
        }
      } else {
        Bfs& search = by_hops.get(worker, g, incoming);
        search.run(sources[i], ctx);
        write_depths(search, &rows[i * n], ctx);
      }
      ctx.advance();
    }
  });
  return rows;
}

Buffer<NodeId> shortest_path(const Csr& g, NodeId source, NodeId target, Context& ctx) {
  // Many nodes of a directed graph lead almost nowhere, which needs no transpose to see.
  if (g.transposed_if_it_pays(ctx) == nullptr) {
    const auto few = reach_if_few(g, {&source, 1});
    if (few && std::ranges::count(few->nodes, target) == 0) return {};
  }
  return (g.weighted() ? path_by_lengths : path_by_hops)(g, source, target, ctx);
}

}  // namespace tiekit
