// Each node's outgoing strength, for methods that must not spend time on the whole graph.
#pragma once

#include <span>

#include "core/csr.hpp"

namespace tiekit::community {

class Volumes {
 public:
  // No strengths stand for the degrees.
  Volumes(const Csr& g, std::span<const double> strengths) : g_(g), strengths_(strengths) {}

  double operator[](NodeId v) const { return strengths_.empty() ? g_.degree(v) : strengths_[v]; }

 private:
  const Csr& g_;
  std::span<const double> strengths_;
};

}  // namespace tiekit::community
