// Where a name's two companions also occur with each other, the name is probably one person on both
// occasions, unless the three names are so common that chance would close the triangle.
#pragma once

#include <span>

#include "core/csr.hpp"

namespace tiekit {

// `names` ties the names that occur together. For each arc, `holders` has a reference that bears
// the first name beside the second, or kNoNode on both arcs of a tie that is no evidence. Returns
// enough pairs of references to connect all those that the triangles join.
Buffer<NodePair> rare_triangles(const Csr& names, std::span<const NodeId> holders, Context& ctx);

}  // namespace tiekit
