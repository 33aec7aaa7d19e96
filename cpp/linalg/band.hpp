// Solving with a long, thin graph: a chain, a ring or a strip. Iterations need as many steps there
// as the graph is long, but in breadth-first order its matrix is a narrow band, and so is the
// factor.
#pragma once

#include <optional>
#include <span>

#include "core/csr.hpp"

namespace tiekit {

// D - A, for an undirected graph without self-loops and any diagonal D.
class BandMatrix {
 public:
  // None unless g is connected, and so thin that factoring it costs less than iterating on it.
  static std::optional<BandMatrix> of_thin(const Csr& g, Context& ctx);

  // In hops, from one end to the other, within a factor of two.
  NodeId length() const { return length_; }

  // Takes D as `diagonal` plus a shift. Returns whether the matrix is positive definite.
  bool factor(std::span<const double> diagonal, double shift, Context& ctx);

  // Replaces b by the x for which (D - A) x = b, after a factoring that succeeded.
  void solve(double* b, Context& ctx);

 private:
  // Row i of the factor has the columns from first(i) up to i - 1.
  NodeId first(NodeId i) const { return i - static_cast<NodeId>(starts_[i + 1] - starts_[i]); }
  double& entry(NodeId i, NodeId column) { return entries_[starts_[i + 1] - (i - column)]; }

  Buffer<NodeId> order_;
  Csr graph_;  // Renamed by that order.
  NodeId length_ = 0;
  Buffer<EdgeId> starts_;
  Buffer<double> entries_;
  Buffer<double> inverse_pivots_;
  Buffer<double> x_;
};

}  // namespace tiekit
