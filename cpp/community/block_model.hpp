// Fitting a stochastic block model, plain or degree-corrected (Karrer and Newman, Phys. Rev. E 83,
// 2011). Arc values count as repeated edges. Each start is a task, with O(n + count²) memory.
#pragma once

#include <span>
#include <tuple>

#include "core/csr.hpp"

namespace tiekit::community {

// Returns the best membership over the starts, and its log-likelihood. The first start is `initial`
// if that is not empty; the others are random. All make improving moves until none is left, and
// with `thorough` then Kernighan-Lin passes, of O(n²) moves scored each.
std::tuple<Buffer<NodeId>, double> fit_block_model(const Csr& g, NodeId count, bool corrected,
                                                   std::span<const NodeId> initial,
                                                   std::int64_t starts, bool thorough,
                                                   std::uint64_t seed, Context& ctx);

}  // namespace tiekit::community
