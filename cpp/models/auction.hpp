// Buyers bid for one good from each seller they are linked to (Kranton and Minehart, AER 91, 2001).
// One search for each buyer: O(n m) at worst.
#pragma once

#include "models/changing_graph.hpp"

namespace tiekit {

// Each node's gain at the lowest prices that clear the market. Sellers' values are NaN.
std::vector<double> auction_payoffs(const ChangingGraph& g, std::span<const double> values,
                                    Context& ctx);

}  // namespace tiekit
