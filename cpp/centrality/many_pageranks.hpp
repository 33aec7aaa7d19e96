// Many personalised PageRanks on one prepared graph, shared among the threads by row.
#pragma once

#include <span>

#include "core/csr.hpp"

namespace tiekit {

// One row of n ranks for each row of n teleport shares.
Buffer<double> pageranks(const Csr& g, double damping, std::span<const double> teleports,
                         double tol, Context& ctx);

}  // namespace tiekit
