// The distance from a node to the farthest node it reaches, and its extremes. A few searches bound
// every node's by the triangle inequality (Takes and Kosters, Algorithms 6(1), 2013) and by how far
// the unsearched nodes lie from a hub (Crescenzi et al., Theor. Comput. Sci. 514, 2013). Nodes that
// the bounds leave open are then searched together. g has no loops.
#pragma once

#include "core/csr.hpp"

namespace tiekit {

Buffer<double> eccentricities(const Csr& g, Context& ctx);
double diameter(const Csr& g, Context& ctx);
double radius(const Csr& g, Context& ctx);

}  // namespace tiekit
