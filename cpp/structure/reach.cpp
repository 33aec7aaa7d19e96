#include "structure/reach.hpp"

#include <algorithm>
#include <optional>

#include "traversal/bfs.hpp"
#include "traversal/strong_components.hpp"

namespace tiekit {
namespace {

enum Part : std::uint8_t { kCore, kIn, kOut, kTube, kTendril, kDisconnected };

// A search with one bit a node, which gives up before it has cost what setting up a Bfs does.
std::optional<Buffer<NodeId>> reach_if_few(const Csr& g, std::span<const NodeId> sources,
                                           NodeId hops) {
  std::int64_t budget = g.num_nodes() / 64;
  std::vector<bool> seen(g.num_nodes());
  Buffer<NodeId> reached;
  const auto afford = [&](std::span<const NodeId> nodes) {
    budget -= std::ssize(nodes);
    if (budget < 0) return false;
    for (const NodeId v : nodes) {
      if (!seen[v]) reached.push_back(v);
      seen[v] = true;
    }
    return true;
  };
  if (!afford(sources)) return std::nullopt;
  for (std::size_t next = 0; hops > 0 && next < reached.size(); --hops) {
    for (const std::size_t level_end = reached.size(); next < level_end; ++next) {
      if (!afford(g.neighbors(reached[next]))) return std::nullopt;
    }
  }
  std::ranges::sort(reached);
  return reached;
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
  if (auto few = reach_if_few(g, sources, hops)) return *std::move(few);
  Bfs search(g, g.transposed_if_it_pays(ctx));
  search.run(sources, ctx, hops);
  Buffer<NodeId> reached(search.order().size() + 1);
  NodeId* next = reached.data();
  for (NodeId v = 0; v < g.num_nodes(); ++v) {
    *next = v;
    next += search.depth(v) != Bfs::kUnreached;
  }
  reached.pop_back();
  return reached;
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
