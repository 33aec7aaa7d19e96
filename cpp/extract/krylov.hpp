// The long-vector steps of the Lanczos iteration with restarts; the caller solves the small
// problem.
#pragma once

#include <optional>
#include <span>
#include <tuple>

#include "linalg/sweep.hpp"

namespace tiekit {

// Multiplies by a matrix M, or with `gram` by M M'. Its arcs lead from rows to columns.
class MatrixProduct {
 public:
  MatrixProduct(const Csr& matrix, bool gram, Context& ctx);

  // x has one entry a row, and so has the result.
  Buffer<double> times(std::span<const double> x, Context& ctx);

 private:
  Sweep matrix_;
  std::optional<Sweep> transposed_;
  Buffer<double> padded_;
  Buffer<double> halfway_;
};

// `rows` holds orthonormal vectors as long as x, and then room for one. Writes there what they
// leave of x, scaled to length 1. Returns x's share of the last vector, and the length that was
// left: 0 if that is only rounding error.
std::tuple<double, double> extend_basis(std::span<double> rows, std::span<const double> x,
                                        Context& ctx);

// Replaces the first of `count` rows by mixtures of them all; `shares` has one row a mixture.
void mix_rows(std::span<double> rows, std::int64_t count, std::span<const double> shares,
              Context& ctx);

}  // namespace tiekit
