// Reproducible parallel rounds of node moves. A round visits the waiting nodes in a fixed random
// order, in batches: all threads propose a batch's moves from the same state, and one then applies
// them in order. A batch holds about 1/32 of any node's waiting neighbours, so few proposals rest
// on stale news, and those nodes are visited again. Batch sizes depend on the work alone.
#pragma once

#include <numeric>

#include "community/ties.hpp"
#include "core/random.hpp"
#include "core/relaxed.hpp"

namespace tiekit {

// What visiting a node costs, in arcs.
inline constexpr EdgeId kNodeCost = 10;

template <class W>
class Sweeps {
 public:
  Sweeps(const Ties<W>& ties, Random& random)
      : ties_(ties), order_(ties.num_nodes()), waiting_(ties.num_nodes(), 1) {
    // Nodes near in number tend to be near in memory too, so the shuffle stays within windows.
    std::iota(order_.begin(), order_.end(), 0);
    for (std::size_t first = 0; first < order_.size(); first += kWindow) {
      random.shuffle(std::span(order_).subspan(first, std::min(kWindow, order_.size() - first)));
    }
  }

  std::span<const NodeId> order() const { return order_; }

  void wake(NodeId v) { store_relaxed<std::uint8_t>(waiting_[v], 1); }
  void wake_all() { std::ranges::fill(waiting_, 1); }

  // Wakes the neighbours of v that are outside the group it is about to join.
  void wake_around(NodeId v, const NodeId* group_of, NodeId joined) {
    std::uint8_t* const waiting = waiting_.data();
    std::uint8_t ignored = 0;
    ties_.for_each(v, [&](NodeId u, W /*weight*/) {
      const bool wakes = (group_of[u] != joined) & (load_relaxed(waiting[u]) == 0);
      store_relaxed<std::uint8_t>(*(wakes ? waiting + u : &ignored), 1);
    });
  }

  // propose(v, worker) returns a move whose `target` is kNoNode to stay, and may wake nodes;
  // apply(v, move) carries it out. Returns how many nodes were waiting.
  template <class Propose, class Apply>
  std::size_t round(Context& ctx, Propose propose, Apply apply) {
    const std::span<const NodeId> nodes = take_waiting();
    if (nodes.empty()) return 0;
    const EdgeId cost = ties_.num_arcs() / ties_.num_nodes() + kNodeCost;
    const std::size_t batch = std::min(kWindow, order_.size()) * nodes.size() / order_.size() / 32;
    // One node at a time, every move is an improvement, which guarantees an end.
    if (static_cast<EdgeId>(batch) * cost < 4 * kTaskCost || ++batched_rounds_ > 64) {
      for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (i % 64 == 0) ctx.checkpoint();
        ties_.prefetch_ahead(nodes, i);
        waiting_[nodes[i]] = 0;
        const auto move = propose(nodes[i], 0);
        if (move.target != kNoNode) apply(nodes[i], move);
      }
      return nodes.size();
    }
    std::vector<std::invoke_result_t<Propose, NodeId, int>> moves(batch);
    const auto per_task = std::max<EdgeId>(kTaskCost / cost + 1, batch / (8 * ctx.threads()));
    for (std::size_t first = 0; first < nodes.size(); first += batch) {
      const auto part = nodes.subspan(first, std::min(batch, nodes.size() - first));
      for (const NodeId v : part) waiting_[v] = 0;
      parallel_ranges(ctx, part.size(), per_task, [&](std::size_t i, std::size_t end, int worker) {
        for (; i < end; ++i) {
          ties_.prefetch_ahead(part, i);
          moves[i] = propose(part[i], worker);
        }
      });
      for (std::size_t i = 0; i < part.size(); ++i) {
        if (moves[i].target != kNoNode) apply(part[i], moves[i]);
      }
    }
    return nodes.size();
  }

 private:
  static constexpr std::size_t kWindow = 1 << 17;
  static constexpr EdgeId kTaskCost = 2048;

  std::span<const NodeId> take_waiting() {
    taken_.resize(order_.size() + 1);
    NodeId* const taken = taken_.data();
    std::size_t count = 0;
    for (const NodeId v : order_) {
      taken[count] = v;
      count += waiting_[v];
    }
    return {taken, count};
  }

  const Ties<W>& ties_;
  Buffer<NodeId> order_;
  Buffer<std::uint8_t> waiting_;
  Buffer<NodeId> taken_;
  int batched_rounds_ = 0;
};

}  // namespace tiekit
