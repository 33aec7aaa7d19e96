// Square clustering (Lind, Gonzalez and Herrmann 2005; Zhang et al. 2008). Each cycle of four is
// found once, from its corner of highest degree (Chiba and Nishizeki 1985): O(m^1.5) at worst.
#pragma once

#include "core/csr.hpp"

namespace tiekit {

// Takes a loop-free undirected graph.
Buffer<double> square_clustering(const Csr& g, Context& ctx);

}  // namespace tiekit
