#include "structure/weak_ties.hpp"

#include <array>

#include "core/union_find.hpp"
#include "structure/triangles.hpp"
#include "traversal/heap.hpp"
#include "traversal/pair_hops.hpp"

namespace tiekit {
namespace {

// Dijkstra's search from both ends of an edge without crossing it, which the shared one cannot do.
class Detour {
 public:
  explicit Detour(const Csr& g) : g_(g), ends_{End(g), End(g)} {}

  double length(NodePair edge, Context& ctx) {
    ends_[0].start(edge.source, edge.target);
    ends_[1].start(edge.target, edge.source);
    double best = kInfinity;
    for (unsigned step = 1; ends_[0].heap.least_key() + ends_[1].heap.least_key() < best; ++step) {
      if (step % 1024 == 0) ctx.checkpoint();
      const int turn = ends_[1].reached.size() < ends_[0].reached.size();
      End& end = ends_[turn];
      const NodeId v = end.heap.pop();
      for (EdgeId arc = g_.begin(v); arc < g_.end(v); ++arc) {
        const NodeId w = g_.target(arc);
        const double through = end.distance[v] + g_.value(arc);
        if (through >= end.distance[w] || end.is_barred(v, w)) continue;
        if (std::exchange(end.distance[w], through) == kInfinity) end.reached.push_back(w);
        end.heap.offer(w, through);
        best = std::min(best, through + ends_[1 - turn].distance[w]);
      }
    }
    return best;
  }

 private:
  struct End {
    explicit End(const Csr& g) : distance(g.num_nodes(), kInfinity), heap(g.num_nodes()) {}

    void start(NodeId from, NodeId to) {
      for (const NodeId v : reached) distance[v] = kInfinity;
      reached.assign(1, from);
      distance[from] = 0;
      barred = to;
      heap.clear();
      heap.offer(from, 0);
    }
    bool is_barred(NodeId v, NodeId w) const { return w == barred && v == reached[0]; }

    Buffer<double> distance;
    NodeHeap heap;
    std::vector<NodeId> reached;
    NodeId barred = kNoNode;
  };

  const Csr& g_;
  std::array<End, 2> ends_;
};

// Every cycle through a node with two neighbours takes both its edges, so one search serves a whole
// chain of such nodes.
Buffer<double> spans_in_hops(const Csr& g, std::span<const NodePair> edges, Context& ctx) {
  UnionFind chains(g.num_nodes());
  for (EdgeId i = 0; i < std::ssize(edges); ++i) {
    if (i % kGrain == 0) ctx.checkpoint();
    const auto [u, v] = edges[i];
    if (g.degree(u) == 2 && g.degree(v) == 2) chains.unite(u, v);
  }
  Buffer<NodePair> searched;
  Buffer<EdgeId> search_of(edges.size());
  Buffer<EdgeId> search_of_chain(g.num_nodes(), kNoArc);
  for (EdgeId i = 0; i < std::ssize(edges); ++i) {
    if (i % kGrain == 0) ctx.checkpoint();
    const auto [u, v] = edges[i];
    const NodeId inner = g.degree(u) == 2 ? u : v;
    EdgeId own = kNoArc;
    EdgeId& search = g.degree(inner) == 2 ? search_of_chain[chains.find(inner)] : own;
    if (search == kNoArc) {
      search = std::ssize(searched);
      searched.push_back(edges[i]);
    }
    search_of[i] = search;
  }
  const Buffer<double> hops = pair_hops(g, searched, g.num_nodes(), true, ctx);
  Buffer<double> span(edges.size());
  parallel_for(ctx, edges.size(), [&](std::size_t i) { span[i] = hops[search_of[i]]; });
  return span;
}

}  // namespace

Buffer<double> overlaps(const Csr& g, std::span<const NodePair> edges, Context& ctx) {
  const Buffer<NodeId> shared = common_neighbors(g, ctx);
  Buffer<double> overlap(edges.size());
  parallel_ranges(
      ctx, std::ssize(edges), kGrain / 8, [&](EdgeId begin, EdgeId end, int /*worker*/) {
        for (EdgeId i = begin; i < end; ++i) {
          const auto [u, v] = edges[i];
          const NodeId lesser = g.degree(u) < g.degree(v) ? u : v;
          const double both = u == v ? kNaN : shared[g.find_arc(lesser, u ^ v ^ lesser)];
          overlap[i] = both / std::max(1.0, g.degree(u) - both + g.degree(v) - 2);
        }
      });
  return overlap;
}

Buffer<double> spans(const Csr& g, std::span<const NodePair> edges, Context& ctx) {
  if (!g.weighted()) return spans_in_hops(g, edges, ctx);
  Buffer<double> span(edges.size());
  PerWorker<Detour> detours(ctx);
  ctx.expect(std::ssize(edges));
  parallel_ranges(ctx, std::ssize(edges), 64, [&](EdgeId begin, EdgeId end, int worker) {
    for (EdgeId i = begin; i < end; ++i) span[i] = detours.get(worker, g).length(edges[i], ctx);
    ctx.advance(end - begin);
  });
  return span;
}

std::tuple<Buffer<NodeId>, Buffer<std::int64_t>> removal_curve(NodeId num_nodes,
                                                               std::span<const NodePair> edges,
                                                               Context& ctx) {
  Buffer<NodeId> largest(edges.size() + 1);
  Buffer<std::int64_t> others(edges.size() + 1);
  UnionFind joined(num_nodes);
  NodeId giant = std::min(num_nodes, 1);
  std::int64_t squares = num_nodes;
  for (EdgeId removed = std::ssize(edges);; --removed) {
    if (removed % kGrain == 0) ctx.checkpoint();
    largest[removed] = giant;
    others[removed] = squares - std::int64_t{giant} * giant;
    if (removed == 0) return {std::move(largest), std::move(others)};
    const auto [u, v] = edges[removed - 1];
    const std::int64_t gain = std::int64_t{2} * joined.size(u) * joined.size(v);
    if (joined.unite(u, v)) squares += gain;
    giant = std::max(giant, joined.size(u));
  }
}

}  // namespace tiekit
