// Reproducible parallel rounds of node moves. A round visits the waiting nodes in a fixed random
// order, in batches: all threads propose a batch's moves from the same state, and one then applies
// them in order. A batch holds a small share of any node's neighbours, so few proposals rest on
// stale news, and those nodes are visited again. Batches depend on the graph and the seed alone.
#pragma once

#include <cstdlib>
#include <numeric>

#include "community/ties.hpp"
#include "core/random.hpp"

namespace tiekit {
inline double knob(const char* name, double fallback) { return getenv(name) ? atof(getenv(name)) : fallback; }

// What visiting a node costs, in arcs.
inline constexpr EdgeId kNodeCost = 10;

template <class W>
class Sweeps {
 public:
  Sweeps(const Ties<W>& ties, Random& random, Context& ctx)
      : ties_(ties), order_(ties.num_nodes()), waiting_(ties.num_nodes(), 1), woken_(ctx) {
    // Nodes near in number tend to be near in memory too, so the shuffle stays within windows.
    const std::uint64_t seed = random.bits();
    parallel_ranges(ctx, order_.size(), kWindow, [&](std::size_t first, std::size_t end, int /*worker*/) {
      const auto window = std::span(order_).subspan(first, end - first);
      std::iota(window.begin(), window.end(), static_cast<NodeId>(first));
      Random(seed, first).shuffle(window);
    });
  }

  std::span<const NodeId> order() const { return order_; }

  void wake(NodeId v) { waiting_[v] = 1; }
  void wake_all() { std::ranges::fill(waiting_, 1); }

  // Wakes the neighbours of v that are outside the group it is about to join.
  void wake_around(NodeId v, const NodeId* group_of, NodeId joined, int worker) {
    if (worker == 0) {
      ties_.for_each(v, [=, waiting = waiting_.data()](NodeId u, W /*weight*/) {
        waiting[u] |= group_of[u] != joined;
      });
      return;
    }
    Buffer<NodeId>& woken = woken_.get(worker);
    std::size_t count = woken.size();
    woken.resize(count + ties_.degree(v));
    ties_.for_each(v, [&, list = woken.data()](NodeId u, W /*weight*/) {
      list[count] = u;
      count += group_of[u] != joined;
    });
    woken.resize(count);
  }

  // proposer(worker) makes a function from a node to its move, whose `target` is kNoNode to stay;
  // apply(v, move) carries one out. Returns whether any node was waiting.
  template <class Proposer, class Apply>
  bool round(Context& ctx, Proposer proposer, Apply apply) {
    const auto n = std::ssize(order_);
    const EdgeId batch = std::max<EdgeId>(std::min(kWindow, n) / kBatches, 32);
    // One node at a time, every move is an improvement, which guarantees an end.
    const bool may_batch = ++rounds_ <= 64 && n >= 32 * kBatches;
    bool any = false;
    for (EdgeId first = 0; first < n; first += batch) {
      ctx.checkpoint();
      const auto nodes = waiting_among(order().subspan(first, std::min(batch, n - first)));
      any |= !nodes.empty();
      const EdgeId cost = std::ssize(nodes) * (ties_.num_arcs() / n + kNodeCost);
      if (may_batch && cost >= kLeastBatch) {
        visit_together(nodes, cost, ctx, proposer, apply);
      } else {
        visit_in_turn(nodes, proposer(0), apply);
      }
    }
    return any;
  }

 private:
  static inline const std::int64_t kWindow = knob("WIN", 1 << 17);
  static inline const std::int64_t kBatches = knob("NB", 32);
  static inline const EdgeId kLeastBatch = knob("LB", 8192);

  std::span<const NodeId> waiting_among(std::span<const NodeId> nodes) {
    taken_.resize(nodes.size());
    NodeId* const taken = taken_.data();
    std::size_t count = 0;
    for (const NodeId v : nodes) {
      taken[count] = v;
      count += waiting_[v];
    }
    return {taken, count};
  }

  template <class Propose, class Apply>
  void visit_in_turn(std::span<const NodeId> nodes, Propose propose, Apply apply) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      ties_.prefetch_ahead(nodes, i);
      waiting_[nodes[i]] = 0;
      if (const auto move = propose(nodes[i]); move.target != kNoNode) apply(nodes[i], move);
    }
  }

  template <class Proposer, class Apply>
  void visit_together(std::span<const NodeId> nodes, EdgeId cost, Context& ctx, Proposer proposer, Apply apply) {
    for (const NodeId v : nodes) waiting_[v] = 0;
    Buffer<decltype(proposer(0)(0))> moves(nodes.size());
    const EdgeId tasks = std::min<EdgeId>(cost / 1024, EdgeId{8} * ctx.threads());
    parallel_ranges(ctx, nodes.size(), ceil_div(std::ssize(nodes), tasks), [=, this, out = moves.data()](std::size_t i, std::size_t end, int worker) {
      for (const auto propose = proposer(worker); i < end; ++i) {
        ties_.prefetch_ahead(nodes, i);
        out[i] = propose(nodes[i]);
      }
    });
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      if (moves[i].target != kNoNode) apply(nodes[i], moves[i]);
    }
    woken_.for_each([waiting = waiting_.data()](Buffer<NodeId>& woken) {
      for (const NodeId v : woken) waiting[v] = 1;
      woken.clear();
    });
  }

  const Ties<W>& ties_;
  Buffer<NodeId> order_;
  Buffer<std::uint8_t> waiting_;  // Written by worker 0 alone. The others list whom they wake.
  PerWorker<Buffer<NodeId>> woken_;
  Buffer<NodeId> taken_;
  int rounds_ = 0;
};

}  // namespace tiekit
