#include "structure/reach.hpp"

#include <algorithm>
#include <optional>

#include "traversal/bfs.hpp"
#include "traversal/few_reached.hpp"
#include "traversal/strong_components.hpp"

namespace tiekit {
namespace {

enum Part : std::uint8_t { kCore, kIn, kOut, kTube, kTendril, kDisconnected };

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
  Buffer<NodeId> reached(bfs.order().size() + 1);
  NodeId* next = reached.data();
  for (NodeId v = 0; v < g.num_nodes(); ++v) {
    *next = v;
    next += bfs.depth(v) != Bfs::kUnreached;
  }
  reached.pop_back();
  return reached;
}

// Searches against the arcs without the transpose, by reading them all, down and up in turn, until
// nothing is new. Gives up at a part of what the transpose costs.
std::optional<Buffer<NodeId>> reaching_by_sweeps(const Csr& g, std::span<const NodeId> goals,
                                                 Context& ctx) {
  // A find against reading one arc. Set high, since many finds seldom end in few sweeps.
  constexpr EdgeId kOwnerCost = 512;
  const EdgeId m = g.num_arcs();
  const NodeId* const targets = g.targets().data();
  EdgeId budget = 5 * m + g.num_nodes() - kOwnerCost * std::ssize(goals);
  if (budget < 0) return std::nullopt;
  Buffer<std::uint8_t> leads(g.num_nodes(), 0);
  Buffer<NodeId> found;
  const auto add = [&](NodeId v) {
    if (std::exchange(leads[v], 1) == 0) found.push_back(v);
  };
  std::ranges::for_each(goals, add);
  // Counts the arcs that are passed from the end at which it starts.
  const auto sweep = [&]<bool kUp>() {
    const auto arc_at = [m](EdgeId passed) { return kUp ? passed : m - 1 - passed; };
    for (EdgeId passed = 0; passed < m;) {
      ctx.checkpoint();
      const EdgeId from = passed;
      const EdgeId stop = std::min(m, passed + kGrain);
#pragma GCC unroll 8
      for (; passed < stop; ++passed) {
        if (leads[targets[arc_at(passed)]] != 0) break;
      }
      budget -= passed - from + kOwnerCost;
      if (budget < 0) return false;
      if (passed == stop) continue;
      const auto after = std::ranges::upper_bound(g.offsets(), arc_at(passed));
      const auto owner = static_cast<NodeId>(after - g.offsets().begin() - 1);
      add(owner);
      passed = kUp ? g.end(owner) : m - g.begin(owner);
    }
    return true;
  };
  std::size_t known = 0;
  for (bool up = false; known < found.size(); up = !up) {
    known = found.size();
    if (!(up ? sweep.operator()<true>() : sweep.operator()<false>())) return std::nullopt;
  }
  std::ranges::sort(found);
  return found;
}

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
    if (auto found = reaching_by_sweeps(g, goals, ctx)) return *std::move(found);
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
