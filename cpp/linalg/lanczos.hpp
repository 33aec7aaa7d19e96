// The largest eigenvalue of a symmetric operator, and its vector, by the Lanczos iteration. Where
// that value is repeated, the vector is the start's projection on its space: the limit of power
// iteration. Memory is O(n): basis vectors past a fixed number are made twice instead of kept.
#pragma once

#include <functional>

#include "core/context.hpp"
#include "core/types.hpp"

namespace tiekit {

// Writes A x to its second argument.
using SymmetricOperator = std::function<void(const double*, double*)>;

struct Eigenpair {
  double value = 0;
  Buffer<double> vector;  // Of length 1, on the same side as the start.
};

// Stops when the residual's length is at most `tol` times the operator's scale, which is the size
// of the eigenvalue unless a negative one is larger. Throws ConvergenceError after `max_steps`.
Eigenpair largest_eigenpair(const SymmetricOperator& apply, Buffer<double> start, double tol,
                            std::int64_t max_steps, Context& ctx);

}  // namespace tiekit
