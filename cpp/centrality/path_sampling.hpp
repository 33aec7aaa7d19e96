// Random shortest paths in hops: a uniform pair, then a uniform path of that pair, found by
// searching from whichever end is cheaper to grow (Borassi and Natale, ACM JEA 24, 2019).
#pragma once

#include "core/csr.hpp"

namespace tiekit {

// How many of the samples [first, last) pass through each node. g has no loops and two nodes or
// more.
Buffer<std::int64_t> count_sampled_paths(const Csr& g, std::int64_t first, std::int64_t last,
                                         std::uint64_t seed, Context& ctx);

}  // namespace tiekit
