// The summed arc values at each node: its degree when the graph has none. An undirected self-loop
// counts twice, once for each end.
#pragma once

#include "core/csr.hpp"

namespace tiekit {

Buffer<double> out_strengths(const Csr& g, Context& ctx);
Buffer<double> in_strengths(const Csr& g, Context& ctx);

}  // namespace tiekit
