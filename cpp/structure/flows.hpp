// Flows, cuts and independent paths between two distinct nodes of a loop-free graph.
#pragma once

#include <optional>
#include <span>
#include <tuple>

#include "traversal/max_flow.hpp"

namespace tiekit {

using Side = Buffer<std::uint8_t>;  // 1 for each node on the source's side of a cut.

double flow_value(const Csr& g, NodeId source, NodeId sink, Context& ctx);

// The value, and the flow along each of `edges`: negative if an undirected one carries it
// backwards.
std::tuple<double, Buffer<double>> edge_flows(const Csr& g, NodeId source, NodeId sink,
                                              std::span<const NodePair> edges, Context& ctx);

// The value, and the smallest source side.
std::tuple<double, Side> pair_cut(const Csr& g, NodeId source, NodeId sink, Context& ctx);

// The nodes of the paths and where each ends among them; then the source side of a cut, or the
// nodes of one. `g` has no values.
using Paths = std::tuple<Buffer<NodeId>, Buffer<EdgeId>>;
std::tuple<Paths, Side> edge_independent_paths(const Csr& g, NodeId source, NodeId sink,
                                               Context& ctx);
std::tuple<Paths, Buffer<NodeId>> node_independent_paths(const Csr& g, NodeId source, NodeId sink,
                                                         Context& ctx);

// The network in which each node is an arc of capacity 1, from its entrance to its exit. The other
// arcs have no limit, except `direct`, which carries 1.
constexpr NodeId entrance_of(NodeId v) { return 2 * v; }
constexpr NodeId exit_of(NodeId v) { return 2 * v + 1; }
constexpr NodeId whole_of(NodeId half) { return half / 2; }
Dyads split_nodes(const Csr& g, Context& ctx, std::optional<NodePair> direct = {});

// After a maximum flow in such a network, the cut nearest its source, in rising order.
Buffer<NodeId> cut_nodes(MaxFlow& flow, Context& ctx);

Side mask_of(std::span<const NodeId> nodes, NodeId num_nodes);

}  // namespace tiekit
