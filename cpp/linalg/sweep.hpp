// The sparse product y = A x, laid out to be repeated. Within each run of nodes, short rows are
// grouped by length and summed four at a time, so that no branch depends on the graph. Laying it
// out costs about three products.
#pragma once

#include <vector>

#include "core/csr.hpp"
#include "linalg/vectors.hpp"

namespace tiekit {

class Sweep {
 public:
  // y[v] will be the sum of value * x[target] over v's arcs.
  Sweep(const Csr& g, Context& ctx);

  NodeId size() const { return g_.num_nodes(); }
  bool symmetric() const { return !g_.directed(); }

  // Runs then(v) once y[v] is ready and still in the cache, and adds up its Sums (see vectors.hpp).
  // It must not write to x.
  template <class Then>
  auto multiply(const double* x, double* y, Context& ctx, Then then) const {
    return pinned_sum(
        ctx, std::ssize(runs_),
        [&](std::int64_t run) {
          multiply_run(run, x, y);
          return sum_range(bounds_[run], bounds_[run + 1], then);
        },
        [&] { fetch(x); });
  }
  void multiply(const double* x, double* y, Context& ctx) const {
    pinned_tasks(
        ctx, std::ssize(runs_), [&](std::int64_t run) { multiply_run(run, x, y); },
        [&] { fetch(x); });
  }

 private:
  struct Group {
    NodeId degree;
    NodeId rows;
  };
  struct Run {
    std::vector<Group> groups;
    Buffer<NodeId> targets;
    Buffer<double> values;
  };

  void fetch(const double* x) const;
  void lay_out(std::int64_t run);
  void multiply_run(std::int64_t run, const double* x, double* y) const;
  template <bool kWeighted>
  void multiply_rows(std::int64_t run, const double* x, double* y) const;

  Csr g_;
  std::vector<NodeId> bounds_;
  std::vector<Run> runs_;
  Buffer<NodeId> rows_;  // Each run's nodes, by rising degree.
};

}  // namespace tiekit
