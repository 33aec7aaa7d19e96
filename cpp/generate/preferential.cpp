// Preferential attachment (Barabási and Albert, Science 286, 1999; Albert and Barabási, Phys. Rev.
// Lett. 85, 2000). A uniform edge end is a node drawn in proportion to its degree. O(n + m).
#include <array>

#include "core/simd.hpp"
#include "generate/drawing.hpp"
#include "generate/generate.hpp"
#include "generate/growing_rows.hpp"
#include "generate/pair_table.hpp"

namespace tiekit {
namespace {

// Edge e has the ends 2e and 2e + 1.
NodeId& node_at(Buffer<NodePair>& edges, EdgeId end) {
  // A table, because a branch here would be a coin toss.
  static constexpr std::array kEnds{&NodePair::source, &NodePair::target};
  return edges[end >> 1].*kEnds[end & 1];
}

// Up to here, counting the smaller ones beats a sort's branches.
constexpr NodeId kShortRun = 64;
// So many runs are ranked side by side, one in each lane of a vector.
constexpr NodeId kLanes = 16;

// Sorts the distinct targets within up to kLanes short runs of k edges.
void rank_targets(std::span<NodePair> edges, NodeId k) {
  with_simd([=]<SimdLevel>() TIEKIT_INLINE {
    const EdgeId runs = std::ssize(edges) / k;
    std::array<std::array<NodeId, kLanes>, kShortRun> targets;
    for (NodeId i = 0; i < k; ++i) {
      if (runs < kLanes) targets[i].fill(0);
      for (EdgeId run = 0; run < runs; ++run) targets[i][run] = edges[run * k + i].target;
    }
    for (NodeId i = 0; i < k; ++i) {
      std::array<NodeId, kLanes> ranks{};
      for (NodeId j = 0; j < k; ++j) {
#pragma GCC unroll 1
        for (NodeId run = 0; run < kLanes; ++run)
          ranks[run] += targets[j][run] < targets[i][run] ? 1 : 0;
      }
      for (EdgeId run = 0; run < runs; ++run) edges[run * k + ranks[run]].target = targets[i][run];
    }
  });
}

// Sorts the distinct targets within each run of k edges.
void sort_targets(std::span<NodePair> edges, NodeId k, Context& ctx) {
  const EdgeId step = k > kShortRun ? 1 : kLanes;
  parallel_ranges(
      ctx, std::ssize(edges) / k, 1 + kGrain / 4 / k, [&](EdgeId first, EdgeId last, int) {
        for (EdgeId at = first; at < last; at += step) {
          const std::span<NodePair> runs = edges.subspan(at * k, std::min(step, last - at) * k);
          if (k > kShortRun) {
            std::ranges::sort(runs, {}, &NodePair::target);
          } else {
            rank_targets(runs, k);
          }
        }
      });
}

class EvolvingGraph {
 public:
  EvolvingGraph(NodeId nodes, NodeId final_nodes, EdgeId expected_edges, std::uint64_t seed,
                Context& ctx)
      : num_nodes_(nodes),
        ends_at_(final_nodes, 2 * expected_edges, ctx),
        linked_(false, expected_edges, ctx),
        random_(seed, 1),
        ctx_(ctx) {}

  NodeId num_nodes() const { return num_nodes_; }
  EdgeId num_edges() const { return std::ssize(edges_); }
  EdgeId num_absent() const { return EdgeId{num_nodes()} * (num_nodes() - 1) / 2 - num_edges(); }
  Buffer<NodePair> take_edges() { return std::move(edges_); }

  void add_edge() { link_to_preferred(uniform_node(0)); }

  void add_node(NodeId links) {
    ++num_nodes_;
    for (NodeId link = 0; link < links; ++link) link_to_preferred(num_nodes() - 1);
  }

  void rewire() {
    const NodeId u = uniform_node(1);
    const EdgeId far_end = ends_at_[u][random_.below(ends_at_[u].size())] ^ 1;
    const NodeId v = claim_preferred(u);
    linked_.erase(edges_[far_end / 2]);
    const std::span<EdgeId> ends = ends_at_[node_at(edges_, far_end)];
    place_[ends.back()] = place_[far_end];
    ends[place_[far_end]] = ends.back();
    ends_at_.pop_back(node_at(edges_, far_end));
    attach(far_end, v);
  }

 private:
  // Among the nodes with at least this degree and room for one more edge.
  NodeId uniform_node(NodeId min_degree) {
    while (true) {
      pacer_.spend(1, ctx_);
      const NodeId u = random_.below(num_nodes());
      const auto degree = std::ssize(ends_at_[u]);
      if (degree >= min_degree && degree < num_nodes() - 1) return u;
    }
  }

  // Draws a new neighbour for u in proportion to degree + 1, and records the pair as linked.
  NodeId claim_preferred(NodeId u) {
    while (true) {
      pacer_.spend(1, ctx_);
      const EdgeId at = random_.below(num_nodes() + 2 * num_edges());
      const NodeId v =
          at < num_nodes() ? static_cast<NodeId>(at) : node_at(edges_, at - num_nodes());
      if (v != u && linked_.insert({u, v})) return v;
    }
  }

  void link_to_preferred(NodeId u) {
    const NodeId v = claim_preferred(u);
    edges_.push_back({u, v});
    place_.resize(2 * edges_.size());
    attach(2 * num_edges() - 2, u);
    attach(2 * num_edges() - 1, v);
  }

  void attach(EdgeId end, NodeId v) {
    node_at(edges_, end) = v;
    place_[end] = static_cast<NodeId>(ends_at_[v].size());
    ends_at_.push_back(v, end);
  }

  NodeId num_nodes_;
  Buffer<NodePair> edges_;
  GrowingRows<EdgeId> ends_at_;
  Buffer<NodeId> place_;  // Where each end stands in its node's list.
  PairSet linked_;
  Random random_;
  Pacer pacer_;
  Context& ctx_;
};

}  // namespace

Buffer<NodePair> barabasi_albert(NodeId n, NodeId k, std::span<const NodePair> start,
                                 NodeId first_new, std::uint64_t seed, Context& ctx) {
  Buffer<NodePair> edges(start.size() + EdgeId{n - first_new} * k);
  std::ranges::copy(start, edges.begin());
  Buffer<NodeId> chosen_by(n, kNoNode);
  Random random(seed);
  Pacer pacer;
  // A node's first tries depend on no result, so they are drawn and fetched one node ahead.
  std::vector<EdgeId> tries(k);
  EdgeId filled = std::ssize(start);
  for (EdgeId& end : tries) end = random.below(2 * filled);
  for (NodeId u = first_new; u < n; ++u) {
    const EdgeId older = filled;
    pacer.spend(k, ctx);
    for (EdgeId& end : tries) {
      NodeId v = node_at(edges, std::exchange(end, random.below(2 * (older + k))));
      __builtin_prefetch(&edges[end >> 1]);
      for (; chosen_by[v] == u; pacer.spend(1, ctx)) v = node_at(edges, random.below(2 * older));
      chosen_by[v] = u;
      edges[filled++] = {u, v};
    }
  }
  sort_targets(std::span(edges).subspan(start.size()), k, ctx);
  return edges;
}

Buffer<NodePair> albert_barabasi(NodeId n, NodeId k, double p, double q, std::uint64_t seed,
                                 Context& ctx) {
  EvolvingGraph g(k, n, EdgeId{k} * (n - k), seed, ctx);
  Random random(seed);
  ctx.expect(n - k);
  while (g.num_nodes() < n) {
    const double move = random.uniform();
    if (move < p && g.num_absent() >= k) {
      for (NodeId i = 0; i < k; ++i) g.add_edge();
    } else if (move >= p && move < p + q && g.num_edges() > 0 && g.num_absent() > 0) {
      for (NodeId i = 0; i < k; ++i) g.rewire();
    } else {
      g.add_node(k);
      ctx.advance();
    }
  }
  return g.take_edges();
}

}  // namespace tiekit
