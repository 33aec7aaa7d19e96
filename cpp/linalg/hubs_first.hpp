// A sweep reads x at the far end of every arc. When x outgrows the cache, numbering the much-read
// nodes first keeps most reads inside it. Nodes of like degree keep their order, and so whatever
// locality it had (Faldu, Diamond and Grot, "A closer look at lightweight graph reordering", 2019).
#pragma once

#include <span>

#include "core/csr.hpp"

namespace tiekit {

// The nodes by falling out-degree, roughly. Empty if g is too small or too even to gain by it.
Buffer<NodeId> hubs_first(const Csr& g, Context& ctx);

// order[i] becomes i. The rows come out unsorted, so the result is fit for a Sweep alone.
Csr renumbered_for_sweeps(const Csr& g, std::span<const NodeId> order, Context& ctx);

}  // namespace tiekit
