// The null model of a quality function. Putting two sets of nodes together gains the weight
// between them, less factor * <mass of one, mass of the other>. Undirected modularity has one mass
// a node, its strength, and the constant Potts model its size. Paired masses are (out, in), one
// pair for each kind of tie, and the product crosses each pair.
#pragma once

#include <algorithm>
#include <span>

#include "core/filled.hpp"

namespace tiekit::community {

template <bool kPaired>
class Masses {
 public:
  Masses(Buffer<double> values, std::size_t width, double factor)
      : values_(std::move(values)), width_(width), factor_(factor) {}

  Masses copy(Context& ctx) const { return {copy_of<double>(values_, ctx), width(), factor_}; }

  // The summed masses of each group.
  Masses grouped(std::span<const NodeId> group_of, NodeId num_groups, Context& ctx) const {
    Masses sums(filled(num_groups * width(), 0.0, ctx), width(), factor_);
    for (NodeId v = 0; v < std::ssize(group_of); ++v) sums.add(group_of[v], (*this)[v]);
    return sums;
  }

  // As many masses, with no values yet.
  Masses unset() const { return {Buffer<double>(values_.size()), width(), factor_}; }

  void set(NodeId v, const double* mass) { std::copy_n(mass, width(), &values_[v * width()]); }

  const double* operator[](NodeId v) const { return values_.data() + v * width(); }

  void add(NodeId v, const double* mass, double sign = 1) {
    for (std::size_t d = 0; d < width(); ++d) values_[v * width() + d] += sign * mass[d];
  }

  double expected(const double* a, const double* b) const {
    if constexpr (!kPaired) return factor_ * a[0] * b[0];
    double sum = 0;
    for (std::size_t d = 0; d < width_; d += 2) {
      sum += factor_ * a[d] * b[d + 1] + factor_ * a[d + 1] * b[d];
    }
    return sum;
  }

  // The expected weight between a set and the rest of a larger one.
  double expected_within(const double* part, const double* whole) const {
    return expected(part, whole) - expected(part, part);
  }

 private:
  std::size_t width() const { return kPaired ? width_ : 1; }

  Buffer<double> values_;
  std::size_t width_;
  double factor_;
};

}  // namespace tiekit::community
