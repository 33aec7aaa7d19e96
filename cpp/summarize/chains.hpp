// Chains a -> b -> c in a log: b wrote to c within a window after hearing from a (after Shetty and
// Adibi, LinkKDD 2005). A type is a triple with c other than a. O(chains) time, and O(n) memory a
// thread, since types are added up and never stored.
#pragma once

#include <span>
#include <tuple>

#include "core/context.hpp"
#include "core/types.hpp"

namespace tiekit {

// `received` holds (b, a) for every row, sorted. Row i can be passed on by the rows of `passed_to`
// from begins[i] up to ends[i]. Returns, for each node and last for the whole log, the sum of count
// and of count * log2(count) over the types that hold it; and the number of types.
std::tuple<Buffer<double>, Buffer<double>, EdgeId> chain_sums(
    NodeId num_nodes, std::span<const NodePair> received, std::span<const EdgeId> begins,
    std::span<const EdgeId> ends, std::span<const NodeId> passed_to, Context& ctx);

}  // namespace tiekit
