// Dyads and triads of a loop-free graph. Only triangles are listed: the other connected triads
// follow from the degrees (Moody, Social Networks 20(4), 1998).
#pragma once

#include "core/csr.hpp"

namespace tiekit {

// How a linked pair is tied, as seen from one of its ends.
enum Tie { kOutward = 1, kInward = 2, kMutual = kOutward | kInward };

// The symmetric form, with a Tie as each arc's value. `g` has no values.
Csr with_tie_kinds(const Csr& g, Context& ctx);

// How many of each node's arcs are returned.
Buffer<NodeId> mutual_degrees(const Csr& g, Context& ctx);

// The counts of 021D, 021U, 021C, 111D, 111U, 030T, 030C, 201, 120D, 120U, 120C, 210 and 300.
Buffer<std::int64_t> connected_triads(const Csr& g, Context& ctx);

}  // namespace tiekit
