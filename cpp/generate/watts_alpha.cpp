// Watts's alpha model (Small Worlds, 1999): people meet through the friends they share. Nodes two
// steps away are listed, and all strangers form one block. O(k^2) an edge.
#include "generate/drawing.hpp"
#include "generate/generate.hpp"
#include "generate/growing_rows.hpp"

namespace tiekit {
namespace {

class Acquaintances {
 public:
  Acquaintances(NodeId n, double k, EdgeId m, double alpha, double base, Context& ctx)
      : n_(n), neighbors_(n, 2 * m, ctx), shared_(n, 0), propensity_{base} {
    for (NodeId count = 1; count < k; ++count) {
      propensity_.push_back(base + (1 - base) * std::pow(count / k, alpha));
    }
  }

  bool knows_all(NodeId u) const { return std::ssize(neighbors_[u]) == n_ - 1; }

  NodePair link(NodeId u, NodeId v) {
    neighbors_.push_back(u, v);
    neighbors_.push_back(v, u);
    return {u, v};
  }

  NodeId choose_for(NodeId u, Random& random) {
    mark_known(u, kKnown);
    for (const NodeId between : neighbors_[u]) {
      for (const NodeId v : neighbors_[between]) {
        if (shared_[v] == 0) near_.push_back(v);
        shared_[v] += shared_[v] != kKnown;
      }
    }
    const NodeId chosen = draw(n_ - 1 - std::ssize(neighbors_[u]) - std::ssize(near_), random);
    mark_known(u, 0);
    for (const NodeId v : near_) shared_[v] = 0;
    near_.clear();
    return chosen;
  }

 private:
  static constexpr NodeId kKnown = -1;

  void mark_known(NodeId u, NodeId mark) {
    shared_[u] = mark;
    for (const NodeId v : neighbors_[u]) shared_[v] = mark;
  }

  double weight(NodeId v) const {
    return shared_[v] < std::ssize(propensity_) ? propensity_[shared_[v]] : 1.0;
  }

  NodeId draw(std::int64_t strangers, Random& random) const {
    double total = propensity_[0] * static_cast<double>(strangers);
    for (const NodeId v : near_) total += weight(v);
    double left = random.uniform() * total;
    for (const NodeId v : near_) {
      left -= weight(v);
      if (left < 0) return v;
    }
    if (strangers == 0) return near_.back();
    NodeId v = random.below(n_);
    while (shared_[v] != 0) v = random.below(n_);
    return v;
  }

  NodeId n_;
  GrowingRows<NodeId> neighbors_;
  Buffer<NodeId> shared_;
  std::vector<NodeId> near_;
  std::vector<double> propensity_;  // By the number of shared friends, while below k.
};

}  // namespace

Buffer<NodePair> watts_alpha(NodeId n, double k, EdgeId m, double alpha, double base, bool ring,
                             std::uint64_t seed, Context& ctx) {
  Acquaintances people(n, k, m, alpha, base, ctx);
  Buffer<NodePair> edges;
  edges.reserve(m);
  Pacer pacer;
  for (NodeId u = 0; ring && u < n; ++u, pacer.spend(1, ctx))
    edges.push_back(people.link(u, (u + 1) % n));
  Buffer<NodeId> order(n);
  std::iota(order.begin(), order.end(), 0);
  Random random(seed);
  ctx.expect(m - std::ssize(edges));
  while (std::ssize(edges) < m) {
    random.shuffle(order, ctx);
    for (const NodeId u : order) {
      ctx.checkpoint();
      if (std::ssize(edges) == m) break;
      if (people.knows_all(u)) continue;
      edges.push_back(people.link(u, people.choose_for(u, random)));
      ctx.advance();
    }
  }
  return edges;
}

}  // namespace tiekit
