#include "structure/reach.hpp"

#include <algorithm>

#include "core/filled.hpp"
#include "core/trials.hpp"
#include "traversal/bfs.hpp"
#include "traversal/few_reached.hpp"
#include "traversal/strong_components.hpp"

namespace tiekit {
namespace {

enum Part : std::uint8_t { kCore, kIn, kOut, kTube, kTendril, kDisconnected };

// The `count` nodes that pass a test.
template <class Test>
Buffer<NodeId> nodes_where(const Csr& g, std::size_t count, Test passes) {
  Buffer<NodeId> nodes(count + 1);
  NodeId* next = nodes.data();
  for (NodeId v = 0; v < g.num_nodes(); ++v) {
    *next = v;
    next += passes(v);
  }
  nodes.pop_back();
  return nodes;
}

// `reversed` gives g's transpose or null, and is asked only if the search turns out large.
template <class Reversed>
Buffer<NodeId> search(const Csr& g, Reversed reversed, std::span<const NodeId> sources, NodeId hops,
                      Context& ctx) {
  if (auto few = reach_if_few(g, sources, hops)) {
    std::ranges::sort(few->nodes);
    return std::move(few->nodes);
  }
  Bfs bfs(g, reversed());
  bfs.run(sources, ctx, hops);
  return nodes_where(g, bfs.order().size(),
                     [&](NodeId v) { return bfs.depth(v) != Bfs::kUnreached; });
}

// Searches against the arcs without the transpose.
class Upstream {
 public:
  Upstream(const Csr& g, std::span<const NodeId> goals) : g_(g), leads_(g.num_nodes()) {
    if (g.num_arcs() + std::ssize(goals) < g.num_nodes() / 1024) {
      // No other entries are ever read.
      for (EdgeId arc = 0; arc < g.num_arcs(); ++arc)
        leads_[g_.source_of(arc)] = leads_[g.target(arc)] = 0;
      for (const NodeId v : goals) leads_[v] = 0;
    } else {
      std::ranges::fill(leads_, 0);
    }
    for (const NodeId v : goals) add(v);
  }

  // For few finds: reads the arcs, down and up in turn, until nothing is new. Returns whether it
  // got that far, at a part of what the other way costs.
  bool sweep(Context& ctx) {
    for (int sweeps = 0; checked_ < g_.num_arcs(); ++sweeps) {
      if (sweeps == kMostSweeps) return false;
      if (!(sweeps % 2 == 1 ? sweep_once<true>(ctx) : sweep_once<false>(ctx))) return false;
    }
    return true;
  }

  // For many: reads each row once. A node that has no arc to a find yet waits in a list at each of
  // its targets. The arcs must be fewer than kMaxNodes.
  void wait_at_targets(Context& ctx) {
    struct Waiting {
      NodeId node;
      NodeId next;
    };
    Buffer<NodeId> first = filled(g_.num_nodes(), kNoNode, ctx);
    Buffer<Waiting> lists(g_.num_arcs());
    NodeId used = 0;
    std::size_t told = found_.size();
    Pacer pacer;
    for (NodeId v = 0; v < g_.num_nodes(); ++v) {
      if (leads_[v] != 0) continue;
      const auto row = g_.neighbors(v);
      pacer.spend(1 + std::ssize(row), ctx);
      if (std::ranges::none_of(row, [&](NodeId w) { return leads_[w] != 0; })) {
        for (const NodeId w : row) {
          lists[used] = {v, first[w]};
          first[w] = used++;
        }
        continue;
      }
      for (add(v); told < found_.size(); ++told) {
        for (NodeId at = first[found_[told]]; at != kNoNode; at = lists[at].next) {
          pacer.spend(1, ctx);
          add(lists[at].node);
        }
      }
    }
  }

  Buffer<NodeId> in_order() && {
    if (std::ssize(found_) > g_.num_nodes() / 64) {
      return nodes_where(g_, found_.size(), [&](NodeId v) { return leads_[v] != 0; });
    }
    std::ranges::sort(found_);
    return std::move(found_);
  }

 private:
  static constexpr int kMostSweeps = 4;
  // More hits than one in so many arcs seldom end in few sweeps.
  static constexpr EdgeId kArcsPerHit = 256;

  void add(NodeId v) {
    if (std::exchange(leads_[v], 1) == 0) found_.push_back(v);
  }

  template <bool kUp>
  bool sweep_once(Context& ctx) {
    const EdgeId m = g_.num_arcs();
    const NodeId* const targets = g_.targets().data();
    const std::uint8_t* const leads = leads_.data();
    // Counts the arcs that are passed from the end at which it starts.
    const auto arc_at = [m](EdgeId passed) { return kUp ? passed : m - 1 - passed; };
    for (EdgeId passed = std::exchange(checked_, m); passed < m;) {
      ctx.checkpoint();
      const EdgeId stop = std::min(m, passed + kGrain);
#pragma GCC unroll 8
      for (; passed < stop; ++passed) {
        if (leads[targets[arc_at(passed)]] != 0) break;
      }
      if (passed == stop) continue;
      if (--hits_left_ < 0) return false;
      const NodeId owner = g_.source_of(arc_at(passed));
      const bool is_new = leads[owner] == 0;
      add(owner);
      passed = kUp ? g_.end(owner) : m - g_.begin(owner);
      if (is_new) checked_ = m - passed;
    }
    return true;
  }

  const Csr& g_;
  Buffer<std::uint8_t> leads_;
  Buffer<NodeId> found_;
  EdgeId hits_left_ = 8 + g_.num_arcs() / kArcsPerHit;
  // The arcs that were read after the last find, which the next sweep can skip.
  EdgeId checked_ = 0;
};

NodeId in_largest_strong_component(const Csr& g, Context& ctx) {
  const Buffer<NodeId> component = strong_components(g, ctx);
  Buffer<NodeId> size(g.num_nodes(), 0);
  for (const NodeId own : component) ++size[own];
  const auto largest = std::ranges::max_element(size) - size.begin();
  return static_cast<NodeId>(std::ranges::find(component, largest) - component.begin());
}

// Moves the nodes of part `from` to part `to`: those that pass a test, and all that `graphs` lead
// to from them within the part.
template <class Test>
void spread(std::span<std::uint8_t> part, Part from, Part to, Test starts,
            std::initializer_list<const Csr*> graphs, Context& ctx) {
  std::vector<NodeId> queue;
  const auto move = [&](NodeId v) {
    part[v] = to;
    queue.push_back(v);
  };
  for (NodeId v = 0; v < std::ssize(part); ++v) {
    if (v % 4096 == 0) ctx.checkpoint();
    if (part[v] == from && starts(v)) move(v);
  }
  for (std::size_t i = 0; i < queue.size(); ++i) {
    if (i % 4096 == 0) ctx.checkpoint();
    for (const Csr* g : graphs) {
      for (const NodeId w : g->neighbors(queue[i])) {
        if (part[w] == from) move(w);
      }
    }
  }
}

}  // namespace

Buffer<NodeId> reachable(const Csr& g, std::span<const NodeId> sources, NodeId hops, Context& ctx) {
  return search(g, [&] { return g.transposed_if_it_pays(ctx); }, sources, hops, ctx);
}

Buffer<NodeId> reaching(const Csr& g, std::span<const NodeId> goals, Context& ctx) {
  if (g.transposed_if_it_pays(ctx) == nullptr) {
    Upstream upstream(g, goals);
    if (upstream.sweep(ctx)) return std::move(upstream).in_order();
    // With short rows, as of roads, most nodes would wait, which costs more than the transpose.
    if (g.num_arcs() / 4 > g.num_nodes() && g.num_arcs() < kMaxNodes) {
      upstream.wait_at_targets(ctx);
      return std::move(upstream).in_order();
    }
  }
  return search(g.transposed(ctx), [&] { return &g; }, goals, kMaxNodes, ctx);
}

Buffer<std::uint8_t> bow_tie(const Csr& g, Context& ctx) {
  if (g.num_nodes() == 0) return {};
  const Csr& incoming = g.transposed(ctx);
  const NodeId inside = in_largest_strong_component(g, ctx);
  Buffer<std::uint8_t> part(g.num_nodes(), kDisconnected);
  Bfs upstream(incoming, &g);
  upstream.run(inside, ctx);
  for (const NodeId v : upstream.order()) part[v] = kIn;
  Bfs downstream(g, &incoming);
  downstream.run(inside, ctx);
  for (const NodeId v : downstream.order()) part[v] = part[v] == kIn ? kCore : kOut;

  // The other nodes can touch those three parts only by an arc from "in" or one to "out".
  const auto touches = [&](const Csr& rows, Part wanted) {
    return [&rows, &part, wanted](NodeId v) {
      return std::ranges::any_of(rows.neighbors(v), [&](NodeId w) { return part[w] == wanted; });
    };
  };
  spread(part, kDisconnected, kTendril, touches(incoming, kIn), {&g}, ctx);
  spread(part, kTendril, kTube, touches(g, kOut), {&incoming}, ctx);
  const auto is_attached = [&](NodeId v) {
    return std::ranges::any_of(g.neighbors(v), [&](NodeId w) { return part[w] != kDisconnected; });
  };
  spread(part, kDisconnected, kTendril, is_attached, {&g, &incoming}, ctx);
  return part;
}

}  // namespace tiekit
