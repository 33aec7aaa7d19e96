// Leaving out the isolates, for kernels that make several passes over the nodes.
#pragma once

#include "core/filled.hpp"
#include "traversal/tied_part.hpp"

namespace tiekit {

// Its arcs keep their numbers. These kernels are quick, so only a graph with very few arcs gains.
inline std::optional<TiedPart> tied_part_if_sparse(const Csr& g, Context& ctx) {
  return g.num_arcs() < g.num_nodes() / 8 ? TiedPart::if_small(g, ctx) : std::nullopt;
}

// What kernel(g, ctx) gives, if that is one number a node and 0 for an isolate.
template <class Kernel>
auto among_tied_nodes(const Csr& g, Kernel kernel, Context& ctx) {
  const std::optional<TiedPart> tied = tied_part_if_sparse(g, ctx);
  if (!tied) return kernel(g, ctx);
  const auto values = kernel(tied->graph(), ctx);
  const auto nodes = tied->nodes();
  auto all = filled<typename decltype(values)::value_type>(g.num_nodes(), 0, ctx);
  parallel_for(ctx, values.size(), [&](std::size_t i) { all[nodes[i]] = values[i]; });
  return all;
}

}  // namespace tiekit
