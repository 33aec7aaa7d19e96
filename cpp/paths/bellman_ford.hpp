// Shortest paths where lengths may be negative: Bellman-Ford with a queue, and Tarjan's subtree
// disassembly, which skips doomed scans and meets a negative cycle as soon as one closes. O(nm).
#pragma once

#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// Returns the distances, each node's parent, and the nodes of a negative cycle that the source
// reaches. If there is such a cycle the first two mean nothing.
std::tuple<Buffer<double>, Buffer<NodeId>, Buffer<NodeId>> bellman_ford(const Csr& g, NodeId source,
                                                                        Context& ctx);

}  // namespace tiekit
