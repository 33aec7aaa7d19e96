// A start for label propagation on chains and meshes. There a node has no reason to prefer any of
// its neighbours, so single labels would freeze into pairs and triples.
#pragma once

#include <array>
#include <bit>
#include <cmath>

#include "community/ties.hpp"

namespace tiekit::community {

// Whether v has few neighbours, is tied equally to them, and closes no triangle with a sparse one.
template <class W>
bool is_indifferent(const Ties<W>& ties, NodeId v) {
  constexpr int kMostNeighbors = 6;  // As in a cubic lattice.
  const EdgeId most_ties = ties.directed() ? 2 * kMostNeighbors : kMostNeighbors;
  if (ties.degree(v) > most_ties) return false;
  // Two vectors that every processor has registers for.
  using Four = NodeId __attribute__((vector_size(16)));
  const auto any = [](Four lanes) {
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(lanes);
    return (low | high) != 0;
  };
  std::array<NodeId, 8> around;
  Four latest = Four{} + kNoNode;
  Four earlier = latest;
  const auto matches = [&](NodeId u) { return (latest == u) | (earlier == u); };
  int count = 0;
  W common = 0;
  bool differs = false;
  ties.for_each(v, [&](NodeId u, W weight) {
    differs |= count > 0 && weight != common;
    common = weight;
    if (ties.directed() && any(matches(u))) return;
    around[count++ % around.size()] = u;
    earlier = Four{latest[3], earlier[0], earlier[1], earlier[2]};
    latest = Four{u, latest[0], latest[1], latest[2]};
  });
  if (differs || count > kMostNeighbors) return false;
  // Each pair is seen from the earlier of the two, unless that is busy.
  Four closes{};
  bool skipped = false;
  for (int i = 0; i < count - !skipped; ++i) {
    if (ties.degree(around[i]) > most_ties) {
      skipped = true;
    } else {
      ties.for_each(around[i], [&](NodeId u, W /*weight*/) { closes |= matches(u); });
    }
  }
  return !any(closes);
}

// Cuts the indifferent nodes into breadth-first patches, around centres taken in `order`, and gives
// each patch the label of its centre. Returns the nodes of all patches. O(n).
template <class W>
Buffer<NodeId> grow_patches(const Ties<W>& ties, std::span<const NodeId> order,
                            std::span<NodeId> labels, Context& ctx) {
  constexpr std::size_t kSmallest = 4;
  const NodeId n = ties.num_nodes();
  // Modularity on a chain is highest for groups of about √n nodes.
  const auto largest = static_cast<std::size_t>(std::min(std::sqrt(n), 64.0));
  Buffer<NodeId> taken;
  if (largest < kSmallest) return taken;
  Buffer<std::uint8_t> is_free(n);
  parallel_ranges(ctx, n, 2048, [&](NodeId v, NodeId end, int /*worker*/) {
    for (; v < end; ++v) is_free[v] = is_indifferent(ties, v);
  });
  taken.resize(n + 1);
  std::size_t end = 0;
  for (const NodeId centre : order) {
    if (is_free[centre] == 0) continue;
    if (centre % 64 == 0) ctx.checkpoint();
    const std::size_t first = end;
    is_free[taken[end++] = centre] = 0;
    for (std::size_t i = first; i < end && end - first < largest; ++i) {
      ties.for_each(taken[i], [&](NodeId u, W /*weight*/) {
        taken[end] = u;
        end += std::exchange(is_free[u], 0);
      });
    }
    if (end - first < kSmallest) end = first;
    for (std::size_t i = first; i < end; ++i) labels[taken[i]] = centre;
  }
  taken.resize(end);
  return taken;
}

}  // namespace tiekit::community
