#include "centrality/path_sampling.hpp"

#include <array>

#include "core/random.hpp"

namespace tiekit {
namespace {

struct PlainCounts {
  static constexpr double kNone = 0;
  static constexpr double kOne = 1;
  static double plus(double a, double b) { return a + b; }
  static double times(double a, double b) { return a * b; }
  static double share(double part, double whole) { return part / whole; }
};

// For the pairs whose path counts pass the largest double.
struct LogCounts {
  static constexpr double kNone = -kInfinity;
  static constexpr double kOne = 0;
  static double plus(double a, double b) {
    return std::max(a, b) + std::log1p(std::exp(-std::abs(a - b)));
  }
  static double times(double a, double b) { return a + b; }
  static double share(double part, double whole) { return std::exp(part - whole); }
};

class PathSampler {
 public:
  PathSampler(const Csr& g, const Csr& incoming)
      : arcs_{&g, &incoming},
        mark_(g.num_nodes(), kUnseen),
        paths_(g.num_nodes()),
        passes_(g.num_nodes(), 0) {}

  void sample(Random& random, Context& ctx) {
    const NodeId n = arcs_[0]->num_nodes();
    const NodeId source = random.below(n);
    const auto target = static_cast<NodeId>((EdgeId{source} + 1 + random.below(n - 1)) % n);
    if (!sample_pair<PlainCounts>(source, target, random, ctx)) {
      sample_pair<LogCounts>(source, target, random, ctx);
    }
  }

  std::span<const std::int64_t> passes() const { return passes_; }

 private:
  // A mark is twice the depth, plus the side: 0 from the source, 1 from the target.
  using Mark = std::uint32_t;
  static constexpr Mark kUnseen = ~Mark{0};

  struct Side {
    Buffer<NodeId> seen;
    std::size_t frontier = 0;
    EdgeId frontier_arcs = 0;
  };

  template <class Counts>
  bool sample_pair(NodeId source, NodeId target, Random& random, Context& ctx) {
    for (Side& side : sides_) {
      for (const NodeId v : side.seen) mark_[v] = kUnseen;
    }
    for (const Mark side : {0, 1}) {
      const NodeId end = side == 0 ? source : target;
      sides_[side].seen.assign(1, end);
      sides_[side].frontier = 0;
      sides_[side].frontier_arcs = arcs_[side]->degree(end);
      mark_[end] = side;
      paths_[end] = Counts::kOne;
    }
    bridges_.clear();
    while (bridges_.empty()) {
      const Mark side = sides_[1].frontier_arcs < sides_[0].frontier_arcs;
      if (sides_[side].frontier_arcs == 0) return true;
      if (sides_[side].frontier_arcs > 1024) ctx.checkpoint();
      grow<Counts>(side);
    }
    const auto through = [&](NodePair arc) {
      return Counts::times(paths_[arc.source], paths_[arc.target]);
    };
    double total = Counts::kNone;
    for (const NodePair arc : bridges_) total = Counts::plus(total, through(arc));
    if (total == kInfinity) return false;
    double left = random.uniform();
    NodePair chosen{};
    for (const NodePair arc : bridges_) {
      chosen = arc;
      left -= Counts::share(through(arc), total);
      if (left < 0) break;
    }
    walk_back<Counts>(chosen.source, random);
    walk_back<Counts>(chosen.target, random);
    return true;
  }

  template <class Counts>
  void grow(Mark which) {
    Side& side = sides_[which];
    const Csr& g = *arcs_[which];
    const std::size_t end = side.seen.size();
    // A node of the other side that is met here lies in that side's deepest level.
    const Mark meeting = mark_[sides_[1 - which].seen.back()];
    // The last level is the largest, and needs only this cheap look.
    for (std::size_t i = side.frontier; i < end; ++i) {
      for (const NodeId v : g.neighbors(side.seen[i])) {
        if (mark_[v] == meeting) bridges_.push_back({side.seen[i], v});
      }
    }
    if (!bridges_.empty()) return;
    side.frontier_arcs = 0;
    for (std::size_t i = std::exchange(side.frontier, end); i < end; ++i) {
      const NodeId u = side.seen[i];
      const Mark deeper = mark_[u] + 2;
      for (const NodeId v : g.neighbors(u)) {
        if (mark_[v] == kUnseen) {
          mark_[v] = deeper;
          paths_[v] = paths_[u];
          side.seen.push_back(v);
          side.frontier_arcs += g.degree(v);
        } else if (mark_[v] == deeper) {
          paths_[v] = Counts::plus(paths_[v], paths_[u]);
        }
      }
    }
  }

  template <class Counts>
  void walk_back(NodeId v, Random& random) {
    const Csr& back = *arcs_[1 - mark_[v] % 2];
    while (mark_[v] >= 2) {
      ++passes_[v];
      double left = random.uniform();
      NodeId chosen = kNoNode;
      for (const NodeId u : back.neighbors(v)) {
        if (mark_[u] != mark_[v] - 2) continue;
        chosen = u;
        left -= Counts::share(paths_[u], paths_[v]);
        if (left < 0) break;
      }
      v = chosen;
    }
  }

  std::array<const Csr*, 2> arcs_;
  std::array<Side, 2> sides_;
  Buffer<Mark> mark_;
  Buffer<double> paths_;
  Buffer<NodePair> bridges_;
  Buffer<std::int64_t> passes_;
};

}  // namespace

Buffer<std::int64_t> count_sampled_paths(const Csr& g, std::int64_t first, std::int64_t last,
                                         std::uint64_t seed, Context& ctx) {
  const Csr& incoming = g.transposed(ctx);
  PerWorker<PathSampler> samplers(ctx);
  ctx.expect(last);
  ctx.advance(first);
  parallel_ranges(ctx, last - first, 32, [&](std::int64_t begin, std::int64_t end, int worker) {
    PathSampler& sampler = samplers.get(worker, g, incoming);
    for (std::int64_t sample = first + begin; sample < first + end; ++sample) {
      Random random(seed, sample);
      sampler.sample(random, ctx);
      ctx.checkpoint();
    }
    ctx.advance(end - begin);
  });
  Buffer<std::int64_t> passes(g.num_nodes(), 0);
  samplers.for_each([&](const PathSampler& sampler) {
    for (NodeId v = 0; v < g.num_nodes(); ++v) passes[v] += sampler.passes()[v];
  });
  return passes;
}

}  // namespace tiekit
