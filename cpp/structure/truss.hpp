// Truss numbers by peeling the edges in fewest triangles first (Cohen 2008; Wang and Cheng 2012).
#pragma once

#include "core/csr.hpp"

namespace tiekit {

// For each arc of a loop-free undirected graph, the largest k whose k-truss holds it.
Buffer<NodeId> truss_number(const Csr& g, Context& ctx);

}  // namespace tiekit
