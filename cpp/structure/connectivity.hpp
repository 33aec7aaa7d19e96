// The smallest cuts of a whole loop-free graph. Each node in turn sends flow to all those before
// it, some of which are close by, and the flow is kept from one to the next (after
// Hao and Orlin 1994 for edges, and Even 1975 for nodes). A directed graph is cut once some node
// cannot reach another.
#pragma once

#include <tuple>

#include "structure/flows.hpp"

namespace tiekit {

// The value and the source side. Needs two nodes.
std::tuple<double, Side> global_cut(const Csr& g, Context& ctx);

// In rising order. A complete graph has no cut, and gives all its nodes but one.
Buffer<NodeId> global_node_cut(const Csr& g, Context& ctx);

// The nodes in any cut of the smallest size, `connectivity`, of an undirected graph.
Side nodes_in_smallest_cuts(const Csr& g, NodeId connectivity, Context& ctx);

}  // namespace tiekit
