// Building a Csr from a list of pairs, and from another Csr. All are threaded and O(n + m).
#pragma once

#include <span>

#include "core/csr.hpp"

namespace tiekit {

// How the values of repeated pairs become one: strengths add, lengths take the smallest, and
// probabilities are separate chances.
enum class Combine { kSum, kMin, kChance };

inline double combined(Combine how, double a, double b) {
  if (how == Combine::kSum) return a + b;
  return how == Combine::kMin ? std::min(a, b) : a + b - a * b;
}

// `values` holds one number a pair, or nothing. Repeats are combined in the order given.
Csr build_csr(NodeId num_nodes, std::span<const NodePair> pairs, std::span<const double> values,
              bool directed, Combine how, Context& ctx);

// Prefer Csr::transposed, which keeps the result.
Csr transpose(const Csr& g, Context& ctx);

// One undirected edge a linked pair. Without values, the result has none.
Csr symmetrize(const Csr& g, Combine how, Context& ctx);

Csr without_loops(const Csr& g, Context& ctx);

// The subgraph on distinct `nodes`, in which nodes[i] becomes i. All the nodes give a relabelling.
Csr induced(const Csr& g, std::span<const NodeId> nodes, Context& ctx);

// The ends of each arc, in arc order.
Buffer<NodePair> arc_ends(const Csr& g, Context& ctx);

// Each pair's arc, or kNoArc.
Buffer<EdgeId> find_arcs(const Csr& g, std::span<const NodePair> pairs, Context& ctx);

}  // namespace tiekit
