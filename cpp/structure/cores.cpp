#include "structure/cores.hpp"

#include <numeric>

namespace tiekit {
namespace {

constexpr NodeId kLookAhead = 8;
constexpr NodeId kLongRow = 64;

class Peeler {
 public:
  // Removing a node lowers the degree of its neighbours in each of `graphs`.
  Peeler(std::vector<const Csr*> graphs, Buffer<NodeId> degree)
      : graphs_(std::move(graphs)), degree_(std::move(degree)), left_(degree_.size()) {
    std::iota(left_.begin(), left_.end(), 0);
    result_.core.resize(degree_.size());
    result_.order.resize(degree_.size() + 1);
  }

  Peeling run(Context& ctx) && {
    const auto n = static_cast<NodeId>(degree_.size());
    for (NodeId level = 0, removed = 0; removed < n; ++level) {
      ctx.checkpoint();
      queue_level(level);
      if (removed == queued_) {
        level = degree_[std::ranges::min(left_, {}, [&](NodeId v) { return degree_[v]; })];
        queue_level(level);
      }
      while (removed < queued_) {
        const NodeId round_end = queued_;
        result_.round_ends.push_back(round_end);
        for (; removed < round_end; ++removed) {
          if (removed % 1024 == 1023) ctx.checkpoint();
          remove(removed, level);
        }
      }
    }
    result_.order.pop_back();
    return std::move(result_);
  }

 private:
  // Nodes removed at earlier levels have fallen below this one, and drop out of the list.
  void queue_level(NodeId level) {
    NodeId* const order = result_.order.data();
    NodeId queued = queued_;
    std::size_t kept = 0;
    for (const NodeId v : left_) {
      const NodeId degree = degree_[v];
      order[queued] = v;
      queued += degree == level;
      left_[kept] = v;
      kept += degree > level;
    }
    left_.resize(kept);
    queued_ = queued;
  }

  void remove(NodeId place, NodeId level) {
    NodeId* const order = result_.order.data();
    NodeId* const degree = degree_.data();
    const NodeId v = order[place];
    NodeId queued = queued_;
    result_.core[v] = level;
    // The innermost core is the densest, and once all of it is queued no degree matters.
    if (queued == std::ssize(degree_)) return;
    for (const Csr* g : graphs_) {
      if (queued - place > 2 * kLookAhead) {
        __builtin_prefetch(g->offsets().data() + order[place + 2 * kLookAhead]);
        __builtin_prefetch(g->neighbors(order[place + kLookAhead]).data());
      }
      // A branch is easy to guess along a chain, and in a long row, where few nodes fall.
      if (queued - place <= 2 || g->degree(v) > kLongRow) {
        for (const NodeId w : g->neighbors(v)) {
          if (--degree[w] == level) order[queued++] = w;
        }
        continue;
      }
      for (const NodeId w : g->neighbors(v)) {
        order[queued] = w;
        queued += --degree[w] == level;
      }
    }
    queued_ = queued;
  }

  std::vector<const Csr*> graphs_;
  Buffer<NodeId> degree_;
  Buffer<NodeId> left_;
  NodeId queued_ = 0;
  Peeling result_;
};

}  // namespace

Peeling peel(const Csr& g, Counted counted, Context& ctx) {
  std::vector<const Csr*> graphs;
  Buffer<NodeId> degree(g.num_nodes(), 0);
  const auto count = [&](const Csr& rows, const Csr& mirror) {
    for (NodeId v = 0; v < g.num_nodes(); ++v) degree[v] += rows.degree(v);
    graphs.push_back(&mirror);
  };
  const Csr& incoming = g.transposed(ctx);
  if (!g.directed() || counted != Counted::kIn) count(g, incoming);
  if (g.directed() && counted != Counted::kOut) count(incoming, g);
  return Peeler(std::move(graphs), std::move(degree)).run(ctx);
}

Buffer<NodeId> core_number(const Csr& g, Counted counted, Context& ctx) {
  return peel(g, counted, ctx).core;
}

Buffer<NodeId> onion_layers(const Csr& g, Context& ctx) {
  const Peeling peeling = peel(g, Counted::kAll, ctx);
  Buffer<NodeId> layer(g.num_nodes());
  NodeId place = 0;
  NodeId round = 0;
  for (const NodeId end : peeling.round_ends) {
    for (++round; place < end; ++place) layer[peeling.order[place]] = round;
  }
  return layer;
}

}  // namespace tiekit
