#include "core/within.hpp"

#include <algorithm>

namespace tiekit {
namespace {

RowsWithin with_ends(Buffer<EdgeId> found, std::span<const NodePair> rows,
                     std::span<const NodeId> nodes, std::size_t num_nodes, Context& ctx) {
  Buffer<NodeId> place(num_nodes);
  parallel_for(ctx, nodes.size(), [&](std::size_t i) { place[nodes[i]] = static_cast<NodeId>(i); });
  Buffer<NodePair> ends(found.size());
  parallel_for(ctx, found.size(), [&](std::size_t i) {
    ends[i] = {place[rows[found[i]].source], place[rows[found[i]].target]};
  });
  return {std::move(found), std::move(ends)};
}

}  // namespace

RowsWithin rows_within(std::span<const NodePair> rows, std::span<const NodeId> nodes,
                       std::span<const std::uint8_t> kept, Context& ctx) {
  constexpr EdgeId kBlock = 16;
  std::vector<Buffer<EdgeId>> parts(ceil_div(std::ssize(rows), kGrain));
  parallel_ranges(ctx, std::ssize(rows), kGrain, [&](EdgeId begin, EdgeId end, int /*worker*/) {
    Buffer<EdgeId> part(end - begin);
    EdgeId* next = part.data();
    for (EdgeId first = begin; first < end; first += kBlock) {
      // A small subgraph has no row in most blocks, which one end of each shows.
      if (first + kBlock <= end) {
        std::uint8_t any = 0;
        for (EdgeId k = 0; k < kBlock; ++k) any |= kept[rows[first + k].source];
        if (any == 0) continue;
      }
      for (EdgeId row = first; row < std::min(first + kBlock, end); ++row) {
        *next = row;
        next += int{kept[rows[row].source] != 0} & int{kept[rows[row].target] != 0};
      }
    }
    parts[begin / kGrain].assign(part.data(), next);
  });
  Buffer<EdgeId> found;
  for (Buffer<EdgeId>& part : parts) {
    ctx.checkpoint();
    found.insert(found.end(), part.begin(), part.end());
    part = Buffer<EdgeId>();
  }
  return with_ends(std::move(found), rows, nodes, kept.size(), ctx);
}

RowsWithin edges_within(const Csr& g, std::span<const EdgeId> edge_of_arc,
                        std::span<const NodePair> rows, std::span<const NodeId> nodes,
                        std::span<const std::uint8_t> kept, Context& ctx) {
  Buffer<EdgeId> found;
  for (const NodeId u : nodes) {
    ctx.checkpoint();
    for (EdgeId arc = g.begin(u); arc < g.end(u) && (g.directed() || g.target(arc) <= u); ++arc) {
      if (kept[g.target(arc)] != 0) found.push_back(edge_of_arc[arc]);
    }
  }
  std::ranges::sort(found);
  return with_ends(std::move(found), rows, nodes, kept.size(), ctx);
}

}  // namespace tiekit
