#include "core/within.hpp"

#include <algorithm>

namespace tiekit {

Buffer<EdgeId> rows_within(std::span<const NodePair> rows, std::span<const std::uint8_t> kept,
                           Context& ctx) {
  Buffer<EdgeId> found;
  for (EdgeId first = 0; first < std::ssize(rows); first += kGrain) {
    ctx.checkpoint();
    const EdgeId last = std::min(first + kGrain, std::ssize(rows));
    std::size_t count = found.size();
    found.resize(count + last - first);
    for (EdgeId row = first; row < last; ++row) {
      found[count] = row;
      count += (kept[rows[row].source] != 0) & (kept[rows[row].target] != 0);
    }
    found.resize(count);
  }
  return found;
}

Buffer<EdgeId> edges_within(const Csr& g, std::span<const EdgeId> edge_of_arc,
                            std::span<const NodeId> nodes, std::span<const std::uint8_t> kept,
                            Context& ctx) {
  Buffer<EdgeId> found;
  for (const NodeId u : nodes) {
    ctx.checkpoint();
    for (EdgeId arc = g.begin(u); arc < g.end(u) && (g.directed() || g.target(arc) <= u); ++arc) {
      if (kept[g.target(arc)] != 0) found.push_back(edge_of_arc[arc]);
    }
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace tiekit
