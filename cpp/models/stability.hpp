// Pairwise stability, efficiency and improving paths, on undirected graphs without self-loops.
#pragma once

#include <tuple>

#include "models/game.hpp"

namespace tiekit {

Buffer<double> game_utilities(const Csr& g, const Game& game, Context& ctx);

// The edges that an end would cut, and the absent ones that both ends would add.
Buffer<NodePair> improving_moves(const Csr& g, const Game& game, Context& ctx);

// The moves, whether each added its link, the last graph's edges, whether that is stable, and
// whether a graph recurred.
using ImprovingPath =
    std::tuple<Buffer<NodePair>, Buffer<std::uint8_t>, Buffer<NodePair>, bool, bool>;
ImprovingPath improving_path(const Csr& g, const Game& game, std::int64_t max_steps,
                             std::uint64_t seed, Context& ctx);

// The utilities in every graph made of `pairs`; graph number i holds the pairs at i's set bits.
Buffer<double> tabulate_game(NodeId n, std::span<const NodePair> pairs, const Game& game,
                             Context& ctx);
// The numbers of the pairwise stable graphs, from that table.
Buffer<std::int64_t> stable_graphs(NodeId n, std::span<const NodePair> pairs,
                                   std::span<const double> table, Context& ctx);

}  // namespace tiekit
