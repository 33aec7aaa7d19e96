// How strongly each arc acts on its target, under either cascade model.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// Both models keep a random set of "live" arcs, and the seeds activate all they reach (Kempe,
// Kleinberg and Tardos, KDD 2003). An independent cascade keeps each arc by its own draw. Under
// linear thresholds, a node's in-arcs lie end to end in [0, 1] and one draw picks among them.
struct Influence {
  const Csr& g;
  // Each arc's chance, if g has no values.
  double common;
  // Linear thresholds only: where each arc's stretch of [0, 1] starts.
  std::span<const double> starts;

  double chance(EdgeId arc) const { return g.weighted() ? g.values()[arc] : common; }
};

// g with each value divided by the sum of the values into its target. Takes no self-loops.
Csr in_shares(const Csr& g, Context& ctx);

// The transpose. The two arcs of an undirected edge can differ in chance, which Csr::transposed
// does not expect.
Csr incoming_influence(const Csr& g, Context& ctx);

// Influence::starts, the node with the largest sum of chances into it, and that sum.
std::tuple<Buffer<double>, NodeId, double> threshold_starts(const Csr& g, double common,
                                                            Context& ctx);

}  // namespace tiekit
