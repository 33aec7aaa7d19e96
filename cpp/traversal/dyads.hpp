// Every linked pair seen from both its ends, with what runs each way.
#pragma once

#include "core/csr.hpp"

namespace tiekit {

// Two sets of values on one symmetric structure; 0 stands for an absent arc.
struct Dyads {
  Csr forth;  // At the arc u > v, the value of u > v.
  Csr back;   // At the arc u > v, the value of v > u.
};

// Free for an undirected graph, which is both halves itself.
Dyads dyads_of(const Csr& g, Context& ctx);

}  // namespace tiekit
