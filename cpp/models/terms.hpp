// The terms of an ERGM or an actor-oriented model, each a kind with the numbers it needs.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "core/types.hpp"

namespace tiekit {

enum class TermKind {
  // These depend on the pair alone.
  kSum,     // A value for each sender, then one for each receiver.
  kMatch,   // A category for each node; NaN matches nothing.
  kGap,     // base + slope * |x[u] - x[v]|, given as x, base, slope.
  kMatrix,  // A value for each pair, row by row.
  kMutual,
  // ERGM only.
  kDegree,  // What a node gains from each out-degree to the next, then the same for in-degrees.
  kIsolates,
  kTriples,   // The weights of transitive and cyclic triples; undirected, a triangle counts 1.
  kEdgewise,  // The worth of a tie with 0, 1 ... n shared partners.
  kDyadwise,  // The same for any pair.
  // Actor-oriented only.
  kTriplets,
  kCycles,
  kPopularity,
  kActivity,
};

struct Term {
  TermKind kind;
  std::vector<double> data;

  bool depends_on_pair_alone() const { return kind <= TermKind::kMatrix; }

  double of_pair(std::size_t n, NodeId u, NodeId v) const {
    switch (kind) {
      case TermKind::kSum:
        return data[u] + data[n + v];
      case TermKind::kMatch:
        return data[u] == data[v] ? 1 : 0;
      case TermKind::kGap:
        return data[n] + data[n + 1] * std::abs(data[u] - data[v]);
      default:
        return data[u * n + v];
    }
  }
};

struct Terms {
  std::vector<Term> items;

  std::size_t size() const { return items.size(); }
  bool has(TermKind kind) const {
    for (const Term& term : items) {
      if (term.kind == kind) return true;
    }
    return false;
  }
};

}  // namespace tiekit
