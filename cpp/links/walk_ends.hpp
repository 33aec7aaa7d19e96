// The walks from each node, and how many distinct nodes they end at.
#pragma once

#include <tuple>
#include <vector>

#include "core/csr.hpp"

namespace tiekit {

// A walk takes one arc of each of `steps` in turn. There is at least one, and all have n nodes.
std::tuple<Buffer<double>, Buffer<std::int64_t>> count_walks(const std::vector<Csr>& steps,
                                                             Context& ctx);

}  // namespace tiekit
