// From integer ids to node positions.
#pragma once

#include <span>
#include <tuple>

#include "core/context.hpp"
#include "core/types.hpp"

namespace tiekit {

// Returns the distinct ids in rising order, and each id's position among them.
template <class Id>
std::tuple<Buffer<Id>, Buffer<NodeId>> number_ids(std::span<const Id> ids, Context& ctx);

}  // namespace tiekit
