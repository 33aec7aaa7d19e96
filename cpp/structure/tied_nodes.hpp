// A graph without its isolated nodes, for kernels that make several passes over the nodes. One
// period of a long log keeps every node, and ties few of them.
#pragma once

#include "core/csr.hpp"
#include "core/filled.hpp"

namespace tiekit {

inline bool is_mostly_isolated(const Csr& g) { return g.num_arcs() < g.num_nodes() / 8; }

struct TiedNodes {
  // g is undirected.
  TiedNodes(const Csr& g, Context& ctx);

  Buffer<NodeId> nodes;  // In rising order.
  Csr graph;             // Its arcs keep their numbers and their values.
};

// What kernel(g, ctx) gives, if that is one number a node and 0 for an isolate.
template <class Kernel>
auto among_tied_nodes(const Csr& g, Kernel kernel, Context& ctx) {
  if (!is_mostly_isolated(g)) return kernel(g, ctx);
  const TiedNodes tied(g, ctx);
  const auto values = kernel(tied.graph, ctx);
  auto all = filled<typename decltype(values)::value_type>(g.num_nodes(), 0, ctx);
  parallel_for(ctx, values.size(), [&](std::size_t i) { all[tied.nodes[i]] = values[i]; });
  return all;
}

}  // namespace tiekit
