// One node's share of a sparse product with several vectors.
#pragma once

#include "core/csr.hpp"
#include "core/lanes.hpp"

namespace tiekit {

// The sum of the rows of v's neighbours, each times its arc's value, in lanes of type L.
template <class L, class Cell>
TIEKIT_INLINE inline L sum_neighbor_rows(const Csr& g, NodeId v, const Cell* rows) {
  L sum(0.0);
  if (g.weighted()) {
    for (EdgeId arc = g.begin(v); arc < g.end(v); ++arc) {
      sum = sum + L(rows[g.target(arc)]) * L(g.values()[arc]);
    }
  } else {
    for (const NodeId u : g.neighbors(v)) sum = sum + L(rows[u]);
  }
  return sum;
}

}  // namespace tiekit
