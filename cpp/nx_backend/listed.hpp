// Searches that meet a node's arcs in the order in which the caller lists them, so that ties fall
// as they do in NetworkX.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit::nx_backend {

// The rows are neither sorted nor distinct, so the result suits only kernels that just walk them.
Csr listed_csr(std::span<const EdgeId> offsets, std::span<const NodeId> targets,
               std::span<const double> values, bool directed, Context& ctx);

// For each search: the nodes as they are settled, their distances, and the place of each one's
// parent in the same search (kNoNode for the source). Last, where each search ends.
using Searches = std::tuple<Buffer<NodeId>, Buffer<double>, Buffer<NodeId>, Buffer<EdgeId>>;

// Among equally near nodes the first found is settled first. A search ends at `target` (which may
// be kNoNode) or `cutoff`. Takes only as many of the sources as make a batch of O(n) results.
Searches nearest_first(const Csr& g, std::span<const NodeId> sources, NodeId target, double cutoff,
                       Context& ctx);

// The blocks of find_blocks, and the articulation points, in the order the search completes them.
std::tuple<Buffer<NodeId>, Buffer<NodeId>> completion_order(const Csr& g, Context& ctx);

}  // namespace tiekit::nx_backend
