// Totals over the distances from each source, by hops or by arc values. Any split of the sources
// gives the same bits.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// Over the other nodes within `limit` of each source: their number, their summed distance, the sum
// of 1 / distance (where it is not zero) and the largest distance.
using DistanceSums = std::tuple<Buffer<NodeId>, Buffer<double>, Buffer<double>, Buffer<double>>;
DistanceSums distance_sums(const Csr& g, std::span<const NodeId> sources, double limit,
                           Context& ctx);

// The first two of those for every node. Without direction or values, the trees that hang off the
// graph need no searches: crossing a bridge brings one side a hop nearer and the other a hop
// farther.
std::tuple<Buffer<NodeId>, Buffer<double>> distance_totals(const Csr& g, Context& ctx);

// Entry i counts the pairs (source, node) that are i + 1 hops apart. g has no values.
Buffer<std::int64_t> hop_histogram(const Csr& g, std::span<const NodeId> sources, Context& ctx);

// The nodes within `hops` of any source, the sources included.
NodeId count_within(const Csr& g, std::span<const NodeId> sources, NodeId hops, Context& ctx);

// Each node's mean of 1 / hops over the pairs of its neighbours, along paths among those
// neighbours. g is undirected and has no loops.
Buffer<double> local_efficiency(const Csr& g, Context& ctx);

}  // namespace tiekit
