// Reproducible parallel rounds of node moves. A round visits the waiting nodes in a fixed random
// order, in batches: all threads propose a batch's moves from the same state, and one then applies
// them in order. A batch holds a small share of any node's neighbours, so few proposals rest on
// stale news. Batches depend on the graph and the seed alone.
#pragma once

#include <numeric>

#include "community/ties.hpp"
#include "core/random.hpp"

namespace tiekit::community {

// What visiting a node costs, in arcs.
inline constexpr EdgeId kNodeCost = 10;

template <class W>
class Sweeps {
 public:
  Sweeps(const Ties<W>& ties, Random& random, Context& ctx)
      : ties_(ties), order_(ties.num_nodes()), slack_(ties.num_nodes(), -1), nudges_(ctx) {
    // Nodes near in number tend to be near in memory too, so the shuffle stays within windows.
    // Where the graph outgrows the cache, it also keeps the nodes of a cache line together.
    const std::size_t block = ties.num_nodes() >= kWindow / 4 ? 16 : 1;
    const std::uint64_t seed = random.bits();
    parallel_ranges(ctx, order_.size(), kWindow,
                    [&](std::size_t first, std::size_t end, int /*worker*/) {
                      Buffer<std::size_t> blocks(ceil_div(end - first, block));
                      std::iota(blocks.begin(), blocks.end(), 0);
                      Random(seed, first).shuffle(std::span(blocks), ctx);
                      auto at = order_.begin() + first;
                      for (const std::size_t b : blocks) {
                        const std::size_t start = first + b * block;
                        const auto stop = at + std::min(block, end - start);
                        std::iota(at, stop, static_cast<NodeId>(start));
                        at = stop;
                      }
                    });
  }

  std::span<const NodeId> order() const { return order_; }

  void wake(NodeId v) { slack_[v] = -1; }
  // Lets v sleep until its neighbours' moves have used up `lead`.
  void rest(NodeId v, double lead) { slack_[v] = static_cast<std::int16_t>(slack_of(lead)); }
  void wake_all() { std::ranges::fill(slack_, -1); }

  // Tells v's neighbours that it is about to join another group.
  void wake_around(NodeId v, const NodeId* group_of, NodeId joined, int worker) {
    const auto amount = [group_of, joined, left = group_of[v]](NodeId u, W weight) {
      const int size =
          std::is_integral_v<W> ? static_cast<int>(std::min<W>(weight, kMostSlack + 1)) : 1;
      return size * ((group_of[u] != joined) + (group_of[u] == left));
    };
    if (worker == 0) {
      ties_.for_each(v, [amount, slack = slack_.data()](NodeId u, W weight) {
        spend(slack[u], amount(u, weight));
      });
      return;
    }
    Buffer<Nudge>& nudges = nudges_.get(worker);
    std::size_t count = nudges.size();
    nudges.resize(count + ties_.degree(v));
    ties_.for_each(v, [&, list = nudges.data()](NodeId u, W weight) {
      list[count] = {u, amount(u, weight)};
      count += list[count].amount != 0;
    });
    nudges.resize(count);
  }

  // proposer(worker) makes a function from a node to its move, whose `target` is kNoNode to stay
  // and whose `lead` is the weight by which that choice beats the next. apply(v, move) carries one
  // out. Returns whether any node was waiting.
  template <class Proposer, class Apply>
  bool round(Context& ctx, Proposer proposer, Apply apply) {
    const auto n = std::ssize(order_);
    const EdgeId batch = std::max<EdgeId>(std::min<EdgeId>(kWindow, n) / kBatches, 32);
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
  static constexpr std::int64_t kWindow = 1 << 16;
  static constexpr std::int64_t kBatches = 16;
  static constexpr EdgeId kLeastBatch = 6144;
  static constexpr int kMostSlack = 16000;

  struct Nudge {
    NodeId node;
    int amount;
  };

  static void spend(std::int16_t& slack, int amount) {
    slack = static_cast<std::int16_t>(std::max(slack - amount, -kMostSlack - 1));
  }

  static int slack_of(double lead) {
    return std::is_integral_v<W> ? static_cast<int>(std::clamp<double>(lead, 0, kMostSlack)) : 0;
  }

  std::span<const NodeId> waiting_among(std::span<const NodeId> nodes) {
    taken_.resize(nodes.size());
    NodeId* const taken = taken_.data();
    std::size_t count = 0;
    for (const NodeId v : nodes) {
      taken[count] = v;
      count += slack_[v] < 0;
    }
    return {taken, count};
  }

  template <class Propose, class Apply>
  void visit_in_turn(std::span<const NodeId> nodes, Propose propose, Apply apply) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      ties_.prefetch_ahead(nodes, i);
      const auto move = propose(nodes[i]);
      slack_[nodes[i]] = slack_of(move.lead);
      if (move.target != kNoNode) apply(nodes[i], move);
    }
  }

  template <class Proposer, class Apply>
  void visit_together(std::span<const NodeId> nodes, EdgeId cost, Context& ctx, Proposer proposer,
                      Apply apply) {
    for (const NodeId v : nodes) slack_[v] = 0;
    Buffer<decltype(proposer(0)(0))> moves(nodes.size());
    const EdgeId tasks = std::min<EdgeId>(cost / 1024, EdgeId{8} * ctx.threads());
    parallel_ranges(ctx, nodes.size(), ceil_div(std::ssize(nodes), tasks),
                    [=, this, out = moves.data()](std::size_t i, std::size_t end, int worker) {
                      for (const auto propose = proposer(worker); i < end; ++i) {
                        ties_.prefetch_ahead(nodes, i);
                        out[i] = propose(nodes[i]);
                      }
                    });
    nudges_.for_each([slack = slack_.data()](Buffer<Nudge>& nudges) {
      for (const auto [v, amount] : nudges) spend(slack[v], amount);
      nudges.clear();
    });
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      slack_[nodes[i]] += slack_of(moves[i].lead);
      if (moves[i].target != kNoNode) apply(nodes[i], moves[i]);
    }
  }

  const Ties<W>& ties_;
  Buffer<NodeId> order_;
  // What is left of a node's lead after its neighbours' moves: it waits once that is negative. So a
  // hub is not read again for every neighbour that moves. Leads are kept only for whole weights.
  Buffer<std::int16_t> slack_;
  PerWorker<Buffer<Nudge>> nudges_;  // Worker 0 alone writes to the slack.
  Buffer<NodeId> taken_;
  int rounds_ = 0;
};

}  // namespace tiekit::community
