// Pairs of actors who hold the same things: terms, documents or beliefs. Each actor's row
// is summed through the inverted index and cut down at once, so only the kept pairs are stored.
// `holds` has an arc from each actor to each thing held, and none from any other node.
// O(sum of holders squared).
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// Which pairs to keep: those that score `least` or more, which must be above zero. With `best`
// above zero, each actor keeps that many of them; without, each pair comes once, smaller end first.
// More than `max_pairs` throw std::bad_alloc.
struct PairRule {
  double least;
  NodeId best;
  EdgeId max_pairs;
};

using ScoredPairs = std::tuple<Buffer<NodePair>, Buffer<double>>;

// A matrix in compressed rows, sorted and distinct, as arcs among `size` nodes.
Csr matrix_arcs(std::span<const EdgeId> offsets, std::span<const NodeId> columns,
                std::span<const double> values, NodeId size, Context& ctx);

// Scores a pair by the sum of the products of its values.
ScoredPairs product_pairs(const Csr& holds, NodeId actors, const PairRule& rule, Context& ctx);

// Takes ready scores: whole rows, for the actors from `first` on.
ScoredPairs block_pairs(std::span<const double> scores, NodeId first, NodeId actors,
                        const PairRule& rule, Context& ctx);

// Values are the means of beliefs. Scores a pair by its a-closeness, or by its accuracy alone.
ScoredPairs agreeing_pairs(const Csr& holds, NodeId actors, bool shared_only, const PairRule& rule,
                           Context& ctx);

// For given pairs, the summed similarity of their shared beliefs, and the number of those.
std::tuple<Buffer<double>, Buffer<double>> belief_overlaps(const Csr& holds,
                                                           std::span<const NodePair> pairs,
                                                           Context& ctx);

}  // namespace tiekit
