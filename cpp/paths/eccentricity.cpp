#include "paths/eccentricity.hpp"

#include <algorithm>
#include <optional>

#include "paths/chains.hpp"
#include "paths/distance_sums.hpp"
#include "paths/hanging_trees.hpp"
#include "traversal/bfs.hpp"
#include "traversal/dijkstra.hpp"

namespace tiekit {
namespace {

enum class Goal { kAll, kLargest, kSmallest };

// The two searches behind one face.
struct ByHops : Bfs {
  using Bfs::Bfs;
  double distance(NodeId v) const { return depth(v) == kUnreached ? kInfinity : depth(v); }
};
struct ByLengths : Dijkstra {
  ByLengths(const Csr& g, const Csr* /*incoming*/) : Dijkstra(g) {}
};

struct Bounds {
  Buffer<double> lower;
  Buffer<double> upper;
  double largest = 0;           // Of the lower bounds.
  double smallest = kInfinity;  // Of the upper bounds.

  void raise(NodeId v, double bound) {
    lower[v] = std::max(lower[v], bound);
    largest = std::max(largest, bound);
  }
  void cap(NodeId v, double bound) {
    upper[v] = std::min(upper[v], bound);
    smallest = std::min(smallest, bound);
  }
  void fix(NodeId v, double value) {
    lower[v] = upper[v] = value;
    largest = std::max(largest, value);
    smallest = std::min(smallest, value);
  }
  bool is_open(NodeId v, Goal goal) const {
    if (goal == Goal::kLargest) return upper[v] > largest;
    return goal == Goal::kSmallest ? lower[v] < smallest : lower[v] < upper[v];
  }
};

template <class Search>
class Tightener {
 public:
  Tightener(const Csr& g, Goal goal, Bounds& bounds, Context& ctx)
      : g_(g),
        goal_(goal),
        bounds_(bounds),
        ctx_(ctx),

        forward_(g, &g.transposed(ctx)) {
    if (g.directed()) backward_.emplace(g.transposed(ctx), &g);
  }

  // Works on the hub's strong component, whose nodes all reach the same nodes. Returns its size.
  std::size_t tighten_around(NodeId hub) {
    searched_.assign(g_.num_nodes(), 0);
    search(hub);
    std::vector<std::pair<NodeId, double>> targets;  // From the hub, farthest last.
    open_.clear();
    for (const NodeId v : forward_.order()) {
      targets.emplace_back(v, forward_.distance(v));
      if (const double back = backward().distance(v); back < kInfinity) open_.push_back({v, back});
    }
    const std::size_t size = open_.size();
    // A central node is soon out of the race for the largest, yet caps the others best.
    if (goal_ == Goal::kLargest) members_ = open_;
    // What one search must settle to beat searching the open nodes together, with a margin.
    std::size_t worth = g_.weighted() ? 16 : 96;
    if (g_.directed()) worth *= 2;
    for (std::size_t round = 0;; ++round) {
      if (round == kPreparingRounds) {
        const std::optional<Chains> chains = Chains::dominating(g_, ctx_);
        if (chains) worth = std::max<std::size_t>(worth, size / chains->size());
      }
      while (!targets.empty() && searched_[targets.back().first] != 0) targets.pop_back();
      update(targets.empty() ? -kInfinity : targets.back().second);
      const bool paying =
          open_.size() > round * worth || (round < kPreparingRounds && size > 16 * worth);
      if (open_.empty() || targets.empty() || !paying) return size;
      search(next_pivot(round, targets.back().first));
    }
  }

 private:
  // The first rounds settle little, but prepare the later ones.
  static constexpr std::size_t kPreparingRounds = 12;

  struct Candidate {
    NodeId node;
    double to_hub;
  };

  const Search& backward() const { return backward_ ? *backward_ : forward_; }

  const std::vector<Candidate>& watched() const { return members_.empty() ? open_ : members_; }

  void search(NodeId pivot) {
    forward_.run(pivot, ctx_);
    if (backward_) backward_->run(pivot, ctx_);
    searched_[pivot] = 1;
    pivot_value_ = forward_.distance(forward_.order().back());
    bounds_.fix(pivot, pivot_value_);
  }

  // No unsearched node lies farther than `rest` from the hub.
  void update(double rest) {
    for (const auto& [v, to_hub] : watched()) {
      if (searched_[v] != 0) continue;
      const double to_pivot = backward().distance(v);
      const double from_pivot = forward_.distance(v);
      bounds_.raise(v, std::max(to_pivot, pivot_value_ - from_pivot));
      if (from_pivot < kInfinity) bounds_.cap(v, to_pivot + pivot_value_);
      bounds_.cap(v, std::max(bounds_.lower[v], to_hub + rest));
    }
    std::erase_if(open_, [&](const Candidate& c) { return !bounds_.is_open(c.node, goal_); });
  }

  // Remote nodes raise the lower bounds, and central ones bring down the upper.
  NodeId next_pivot(std::size_t round, NodeId remotest) const {
    if (round % 3 == 0) return remotest;
    const auto rank = [&](const Candidate& c) {
      const double bound = round % 3 == 1 ? -bounds_.lower[c.node] : bounds_.upper[c.node];
      return std::tuple(searched_[c.node] == 0, bound, g_.degree(c.node));
    };
    return std::ranges::max(round % 3 == 1 ? watched() : open_, {}, rank).node;
  }

  const Csr& g_;
  Goal goal_;
  Bounds& bounds_;
  Context& ctx_;
  Search forward_;
  std::optional<Search> backward_;
  Buffer<std::uint8_t> searched_;
  std::vector<Candidate> open_;
  std::vector<Candidate> members_;
  double pivot_value_ = 0;
};

template <class Search>
void tighten(const Csr& g, Goal goal, Bounds& bounds, Context& ctx) {
  constexpr int kHubs = 4;
  const Csr& incoming = g.transposed(ctx);
  Tightener<Search> tightener(g, goal, bounds, ctx);
  std::size_t covered = 0;
  for (int tried = 0; tried < kHubs && 2 * covered < bounds.lower.size(); ++tried) {
    NodeId hub = kNoNode;
    NodeId most = 0;
    for (NodeId v = 0; v < g.num_nodes(); ++v) {
      const NodeId degree = std::min(g.degree(v), incoming.degree(v));
      if (degree > most && bounds.upper[v] == kInfinity && bounds.is_open(v, goal)) {
        most = degree;
        hub = v;
      }
    }
    if (hub == kNoNode) return;
    covered += tightener.tighten_around(hub);
  }
}

Bounds settle(const Csr& g, Goal goal, Context& ctx) {
  const NodeId n = g.num_nodes();
  Bounds bounds{Buffer<double>(n, 0), Buffer<double>(n, kInfinity)};
  for (NodeId v = 0; v < n; ++v) {
    if (g.degree(v) == 0) bounds.fix(v, 0);
  }
  // With fewer edges than nodes, some component is a tree. Bounds settle few of a tree's nodes.
  if (!g.directed() && !g.weighted() && g.num_arcs() / 2 < n) {
    const Buffer<NodeId> in_trees = eccentricities_in_trees(g, ctx);
    for (NodeId v = 0; v < n; ++v) {
      if (in_trees[v] > 0) bounds.fix(v, in_trees[v]);
    }
  }
  if (g.weighted()) {
    tighten<ByLengths>(g, goal, bounds, ctx);
  } else if (n > 1024) {
    tighten<ByHops>(g, goal, bounds, ctx);
  }
  Buffer<NodeId> open;
  for (NodeId v = 0; v < n; ++v) {
    if (bounds.is_open(v, goal)) open.push_back(v);
  }
  const Buffer<double> farthest = std::get<3>(distance_sums(g, open, kInfinity, ctx));
  for (std::size_t i = 0; i < open.size(); ++i) bounds.fix(open[i], farthest[i]);
  return bounds;
}

}  // namespace

Buffer<double> eccentricities(const Csr& g, Context& ctx) {
  return settle(g, Goal::kAll, ctx).lower;
}

double diameter(const Csr& g, Context& ctx) { return settle(g, Goal::kLargest, ctx).largest; }

double radius(const Csr& g, Context& ctx) {
  return g.num_nodes() == 0 ? 0 : settle(g, Goal::kSmallest, ctx).smallest;
}

}  // namespace tiekit
