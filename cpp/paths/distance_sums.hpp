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

// Entry i counts the pairs (source, node) that are i + 1 hops apart. g has no values.
Buffer<std::int64_t> hop_histogram(const Csr& g, std::span<const NodeId> sources, Context& ctx);

// The nodes within `hops` of any source, the sources included.
NodeId count_within(const Csr& g, std::span<const NodeId> sources, NodeId hops, Context& ctx);

}  // namespace tiekit
