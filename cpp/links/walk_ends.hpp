// How many distinct nodes the walks from a node end at.
#pragma once

#include <span>
#include <vector>

#include "core/csr.hpp"

namespace tiekit {

// A walk takes one arc of each of `steps` in turn. There is at least one, and all have n nodes.
Buffer<std::int64_t> count_walk_ends(const std::vector<Csr>& steps, std::span<const NodeId> sources,
                                     Context& ctx);

}  // namespace tiekit
