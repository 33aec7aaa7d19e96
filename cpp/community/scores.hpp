// How well sets of nodes are cut off from the rest. `strengths` are as in volumes.hpp, and
// `total` is their sum. A set's scores are the fields of CutScores, in order, from `inside` on.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit::community {

// Of distinct nodes. Costs what their ties cost, and a bit for each other node.
Buffer<double> score_set(const Csr& g, std::span<const double> strengths, double total,
                         std::span<const NodeId> nodes, bool one_sided, Context& ctx);

// Of one group after another.
Buffer<double> score_groups(const Csr& g, std::span<const double> strengths, double total,
                            std::span<const NodeId> group_of, Context& ctx);

// The length, from `least` up, of the prefix of distinct nodes that scores lowest, and its score.
// `score` counts from conductance: expansion, normalised cut, ratio cut and cut ratio follow.
std::tuple<NodeId, double> best_prefix(const Csr& g, std::span<const double> strengths,
                                       double total, std::span<const NodeId> order, int score,
                                       NodeId least, Context& ctx);

// Each node's strength within its group, in an undirected graph.
Buffer<double> inner_strengths(const Csr& g, std::span<const NodeId> group_of, Context& ctx);

// The first `most` members of one group after another, by falling rank and then by position.
Buffer<NodeId> leading_members(std::span<const NodeId> group_of, std::span<const double> rank,
                               NodeId most, Context& ctx);

}  // namespace tiekit::community
