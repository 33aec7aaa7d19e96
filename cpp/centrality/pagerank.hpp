// PageRank (Brin and Page 1998). A node without outgoing weight jumps as the teleport vector does.
// A Krylov solver gives a guess, and plain power steps then prove the error bound.
#pragma once

#include <span>

#include "linalg/sweep.hpp"

namespace tiekit {

// Lays a graph out once, for any number of teleport vectors, `jumps`. Each sums to 1.
class PageRank {
 public:
  PageRank(const Csr& g, double damping, Context& ctx);

  // Within `tol` of the answer in the 1-norm. Needs a damping below 1.
  Buffer<double> solve(std::span<const double> jumps, double tol, Context& ctx) const;
  // Exactly `count` power steps from the uniform vector.
  Buffer<double> iterate(std::span<const double> jumps, std::int64_t count, Context& ctx) const;

 private:
  // Between the user's numbering and the sweep's.
  Buffer<double> in_own_order(std::span<const double> values, Context& ctx) const;
  Buffer<double> in_given_order(Buffer<double> values, Context& ctx) const;
  // Returns how far the ranks moved.
  double step(Buffer<double>& ranks, std::span<const double> teleport, Buffer<double>& sent,
              Buffer<double>& next, Context& ctx) const;

  Buffer<NodeId> order_;  // Empty if the nodes keep their numbers.
  Sweep incoming_;
  double damping_;
  Buffer<double> per_weight_;  // The share of a node's rank that a unit of weight carries away.
};

// An empty teleport vector is uniform, and a negative count of iterations asks for convergence.
Buffer<double> pagerank(const Csr& g, double damping, std::span<const double> teleport, double tol,
                        std::int64_t iterations, Context& ctx);

}  // namespace tiekit
