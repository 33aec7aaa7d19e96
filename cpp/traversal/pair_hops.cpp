#include "traversal/pair_hops.hpp"

#include <array>

namespace tiekit {
namespace {

// Unlike Bfs, this stops in the middle of a level, and can leave out one arc.
class Meeting {
 public:
  Meeting(const Csr& g, const Csr& incoming) : graphs_{&g, &incoming}, owner_(g.num_nodes(), 0) {}

  double hops(NodePair pair, NodeId limit, bool detour, Context& ctx) {
    if (pair.source == pair.target) return 0;
    const std::array<NodeId, 2> roots{pair.source, pair.target};
    for (int side = 0; side < 2; ++side) {
      for (const NodeId v : queues_[side]) owner_[v] = 0;
      queues_[side].clear();
    }
    std::array<std::size_t, 2> level{};
    std::array<EdgeId, 2> arcs{};
    const auto claim = [&](int side, NodeId v) {
      owner_[v] = side + 1;
      queues_[side].push_back(v);
      arcs[side] += graphs_[side]->degree(v);
    };
    claim(0, pair.source);
    claim(1, pair.target);
    for (NodeId depth = 1; depth <= limit && arcs[0] > 0 && arcs[1] > 0; ++depth) {
      const int side = arcs[1] < arcs[0];
      if (std::exchange(arcs[side], 0) > kGrain || depth % 1024 == 0) ctx.checkpoint();
      for (const std::size_t end = queues_[side].size(); level[side] < end; ++level[side]) {
        const NodeId v = queues_[side][level[side]];
        for (const NodeId u : graphs_[side]->neighbors(v)) {
          if (owner_[u] == 0) {
            claim(side, u);
          } else if (owner_[u] != side + 1 &&
                     !(detour && v == roots[side] && u == roots[1 - side])) {
            return depth;
          }
        }
      }
    }
    return kInfinity;
  }

 private:
  std::array<const Csr*, 2> graphs_;
  Buffer<std::uint8_t> owner_;
  std::array<std::vector<NodeId>, 2> queues_;
};

}  // namespace

Buffer<double> pair_hops(const Csr& g, std::span<const NodePair> pairs, NodeId limit, bool detour,
                         Context& ctx) {
  const Csr& incoming = g.transposed(ctx);
  PerWorker<Meeting> searches(ctx);
  Buffer<double> hops(pairs.size());
  ctx.expect(std::ssize(pairs));
  parallel_ranges(ctx, pairs.size(), 64, [&](std::size_t begin, std::size_t end, int worker) {
    Meeting& search = searches.get(worker, g, incoming);
    for (std::size_t i = begin; i < end; ++i) hops[i] = search.hops(pairs[i], limit, detour, ctx);
    ctx.advance(static_cast<std::int64_t>(end - begin));
  });
  return hops;
}

}  // namespace tiekit
