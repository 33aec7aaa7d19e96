// Newman's method (Phys. Rev. E 74, 2006): split each group by the signs of the leading eigenvector
// of its modularity matrix, for as long as modularity rises. The matrix is never formed.
#pragma once

#include "core/csr.hpp"

namespace tiekit::community {

// For an undirected graph. Splits of larger gain come first, up to `max_groups` groups.
// `refine` follows each split with Kernighan-Lin passes, of O(n²) each.
Buffer<NodeId> leading_eigenvector(const Csr& g, double resolution, NodeId max_groups, bool refine,
                                   Context& ctx);

}  // namespace tiekit::community
