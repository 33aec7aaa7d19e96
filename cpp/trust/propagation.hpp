// Propagation of trust and distrust (Guha, Kumar, Raghavan and Tomkins, WWW 2004). The operator C
// is never formed: a step is four sweeps of a row vector over the arcs. Leave-one-out runs eight
// rows at once, one vector lane each, and takes each lane's hidden rating out after every sweep.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

struct Propagation {
  // The weights of direct propagation, co-citation, transposed trust and coupling.
  double direct;
  double cocitation;
  double transposed;
  double coupling;
  int steps;
  // Above zero, the steps are added up with this discount; at zero only the last one counts.
  double discount;
  // Whether distrust travels, and whether all ratings are applied once at the end.
  bool spreads_distrust;
  bool last_step;
  int rule;  // A Rule.
};

// The source's scores divided by 2^exponent, that exponent, and each node's verdict. `ratings` has
// signed values and no self-loops.
std::tuple<Buffer<double>, std::int64_t, Buffer<std::int8_t>> propagate_trust(
    const Csr& ratings, const Propagation& how, NodeId source, Context& ctx);

// The verdict on each of the `hidden` ratings, none of them zero, from all the others.
Buffer<std::int8_t> leave_one_out(const Csr& ratings, const Propagation& how,
                                  std::span<const NodePair> hidden, Context& ctx);

}  // namespace tiekit
