// The distinct actors in each of a row of sliding windows. O(records + members returned).
#pragma once

#include <span>
#include <tuple>

#include "core/context.hpp"
#include "core/types.hpp"

namespace tiekit {

// Window i holds the records from begins[i] up to ends[i]; neither bound ever falls. Returns each
// window's number of actors, and an (actor, window) pair for each member of a window that has
// from 2 to `max_size`.
std::tuple<Buffer<NodeId>, Buffer<NodePair>> window_members(std::span<const NodeId> actor_of_record,
                                                            NodeId actors,
                                                            std::span<const EdgeId> begins,
                                                            std::span<const EdgeId> ends,
                                                            NodeId max_size, Context& ctx);

}  // namespace tiekit
