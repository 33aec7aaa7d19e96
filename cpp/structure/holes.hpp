// Burt's measures of structural holes, from each node's triangles: O(m^1.5) at worst.
#pragma once

#include <tuple>

#include "core/csr.hpp"

namespace tiekit {

// The effective size, efficiency, constraint and hierarchy of each node of a loop-free graph; NaN
// for an isolate. A tie's strength is the sum of its two arcs, and one of strength 0 is absent.
// With `ego_only`, an alter's ties outside the ego network are not seen.
std::tuple<Buffer<double>, Buffer<double>, Buffer<double>, Buffer<double>> structural_holes(
    const Csr& g, bool ego_only, bool with_hierarchy, Context& ctx);

}  // namespace tiekit
