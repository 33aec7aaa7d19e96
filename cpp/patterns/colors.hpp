// Weisfeiler-Lehman colours as 64-bit hashes, so that graphs coloured apart can be compared.
#pragma once

#include <bit>
#include <span>

#include "core/csr.hpp"
#include "core/random.hpp"

namespace tiekit::patterns {

// What a neighbour adds to the sum around a node.
inline std::uint64_t neighbor_color(std::uint64_t color, double edge_label) {
  return mix_bits(mix_bits(color + 1) + std::bit_cast<std::uint64_t>(edge_label));
}

inline std::uint64_t next_color(std::uint64_t own, std::uint64_t around) {
  return mix_bits(mix_bits(~own) + around);
}

// One round of refinement. Arc values, if there are any, are edge labels.
inline void refine_once(const Csr& g, std::span<const std::uint64_t> colors,
                        std::span<std::uint64_t> refined, Context& ctx) {
  // Without edge labels, a node adds the same to each of its neighbours.
  Buffer<std::uint64_t> added(g.weighted() ? 0 : colors.size());
  parallel_for(ctx, added.size(), [&](std::size_t v) { added[v] = neighbor_color(colors[v], 0); });
  parallel_nodes(ctx, g, [&](NodeId v, int /*worker*/) {
    std::uint64_t around = 0;
    if (g.weighted()) {
      for (EdgeId arc = g.begin(v); arc < g.end(v); ++arc) {
        around += neighbor_color(colors[g.target(arc)], g.value(arc));
      }
    } else {
      for (const NodeId u : g.neighbors(v)) around += added[u];
    }
    refined[v] = next_color(colors[v], around);
  });
}

// The nodes' labels, and then their colours after each round.
inline Buffer<std::uint64_t> refine_colors(const Csr& g, std::span<const NodeId> labels, int rounds,
                                           Context& ctx) {
  const std::size_t n = labels.size();
  Buffer<std::uint64_t> colors(n * (rounds + 1));
  parallel_for(ctx, n, [&](std::size_t v) { colors[v] = labels[v]; });
  for (int round = 0; round < rounds; ++round) {
    refine_once(g, {colors.data() + round * n, n}, {colors.data() + (round + 1) * n, n}, ctx);
  }
  return colors;
}

}  // namespace tiekit::patterns
