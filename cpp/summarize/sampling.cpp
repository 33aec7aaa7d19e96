#include "summarize/sampling.hpp"

#include <algorithm>
#include <numeric>

#include "core/random.hpp"

namespace tiekit {
namespace {

// The nodes, with those taken so far in front.
class Draw {
 public:
  Draw(const Csr& g, NodeId size, std::uint64_t seed)
      : random(seed), size_(size), order_(g.num_nodes()), place_(g.num_nodes()) {
    std::iota(order_.begin(), order_.end(), 0);
    std::iota(place_.begin(), place_.end(), 0);
  }

  NodeId count() const { return count_; }
  bool full() const { return count_ >= size_; }
  bool has(NodeId v) const { return place_[v] < count_; }
  NodeId node(NodeId at) const { return order_[at]; }

  // Returns whether the node is new.
  bool take(NodeId v) {
    if (has(v)) return false;
    const NodeId displaced = order_[count_];
    std::swap(order_[count_++], order_[place_[v]]);
    std::swap(place_[displaced], place_[v]);
    return true;
  }
  NodeId take_uniform() {
    const NodeId v = order_[count_ + random.below(std::ssize(order_) - count_)];
    take(v);
    return v;
  }
  void keep_arc(NodeId u, NodeId v) { arcs_.push_back({u, v}); }

  Drawn finish() {
    while (!full()) take_uniform();
    order_.resize(count_);
    return {std::move(order_), std::move(arcs_)};
  }

  Random random;

 private:
  NodeId size_;
  NodeId count_ = 0;
  Buffer<NodeId> order_;
  Buffer<NodeId> place_;
  Buffer<NodePair> arcs_;
};

}  // namespace

Drawn sample_edges(const Csr& g, NodeId size, double by_node, std::uint64_t seed, Context& ctx) {
  const Csr& incoming = g.transposed(ctx);
  const auto arcs_in = [&](NodeId v) { return g.directed() ? EdgeId{incoming.degree(v)} : 0; };
  Buffer<NodeId> tied;
  for (NodeId v = 0; v < g.num_nodes(); ++v) {
    if (g.degree(v) + arcs_in(v) > 0) tied.push_back(v);
  }
  Draw draw(g, size, seed);
  Buffer<std::uint8_t> drawn(g.num_arcs(), 0);
  const auto edge_of_node = [&]() -> NodePair {
    const NodeId v = tied[draw.random.below(tied.size())];
    const EdgeId at = draw.random.below(g.degree(v) + arcs_in(v));
    if (at < g.degree(v)) return {v, g.neighbors(v)[at]};
    return {incoming.neighbors(v)[at - g.degree(v)], v};
  };
  const auto new_edge = [&]() -> NodePair {
    EdgeId arc = draw.random.below(g.num_arcs());
    while (drawn[arc] != 0) arc = draw.random.below(g.num_arcs());
    return {g.source_of(arc), g.target(arc)};
  };
  while (!draw.full() && draw.count() < std::ssize(tied)) {
    ctx.checkpoint();
    const auto [u, v] = draw.random.uniform() < by_node ? edge_of_node() : new_edge();
    if (std::exchange(drawn[g.find_arc(u, v)], 1) != 0) continue;
    if (!g.directed()) drawn[g.find_arc(v, u)] = 1;
    draw.keep_arc(u, v);
    draw.take(u);
    draw.take(v);
  }
  return draw.finish();
}

Drawn sample_walk(const Csr& g, NodeId size, double restart, bool jump, std::uint64_t seed,
                  Context& ctx) {
  Draw draw(g, size, seed);
  Buffer<std::uint8_t> walked(g.num_arcs(), 0);
  while (!draw.full()) {
    const NodeId before = draw.count();
    const NodeId start = draw.take_uniform();
    // The paper waits 100 * size steps for a new node, which takes quadratic time among many small
    // components, or where new nodes lie ever further out, as in a tree.
    const auto patience = [&] { return 100 * std::min(draw.count() - before, 20); };
    if (!jump && g.degree(start) == 0) continue;
    NodeId here = start;
    for (EdgeId step = 0, idle = 0; !draw.full() && (jump || idle < patience()); ++step) {
      if (step % 1024 == 0) ctx.checkpoint();
      if (g.degree(here) == 0 || draw.random.uniform() < restart) {
        here = jump ? draw.random.below(g.num_nodes()) : start;
      } else {
        const EdgeId arc = g.begin(here) + draw.random.below(g.degree(here));
        if (std::exchange(walked[arc], 1) == 0) draw.keep_arc(here, g.target(arc));
        here = g.target(arc);
      }
      idle = draw.take(here) ? 0 : idle + 1;
    }
  }
  return draw.finish();
}

Drawn sample_fire(const Csr& g, NodeId size, double p, std::uint64_t seed, Context& ctx) {
  Draw draw(g, size, seed);
  Buffer<NodeId> unburnt;
  for (NodeId next = 0; !draw.full(); ++next) {
    ctx.checkpoint();
    const NodeId v = next < draw.count() ? draw.node(next) : draw.take_uniform();
    unburnt.clear();
    std::ranges::copy_if(g.neighbors(v), std::back_inserter(unburnt),
                         [&](NodeId u) { return !draw.has(u); });
    while (!unburnt.empty() && !draw.full() && draw.random.uniform() < p) {
      std::swap(unburnt[draw.random.below(unburnt.size())], unburnt.back());
      draw.take(unburnt.back());
      draw.keep_arc(v, unburnt.back());
      unburnt.pop_back();
    }
  }
  return draw.finish();
}

Drawn sample_neighbors(const Csr& g, NodeId size, std::uint64_t seed, Context& ctx) {
  Draw draw(g, size, seed);
  Draw centres(g, g.num_nodes(), mix_bits(seed + 1));
  Buffer<NodeId> around;
  while (!draw.full()) {
    ctx.checkpoint();
    const NodeId v = centres.take_uniform();
    draw.take(v);
    // In random order, since the sample may be full before the last.
    around.assign(g.neighbors(v).begin(), g.neighbors(v).end());
    draw.random.shuffle(around, ctx);
    for (const NodeId u : around) {
      if (draw.full()) break;
      draw.take(u);
      draw.keep_arc(v, u);
    }
  }
  return draw.finish();
}

}  // namespace tiekit
