#include "linalg/sweep.hpp"

#include <algorithm>
#include <numeric>

namespace tiekit {
namespace {

// Rows this long are read where they are.
constexpr NodeId kLong = 48;

template <bool kWeighted>
struct Terms {
  const NodeId* targets;
  const double* values;
  const double* x;

  double operator[](EdgeId at) const {
    const double term = x[static_cast<std::uint32_t>(targets[at])];
    if constexpr (kWeighted) return term * values[at];
    return term;
  }
};

}  // namespace

Sweep::Sweep(const Csr& g, Context& ctx)
    : g_(g), bounds_(balanced_bounds(g)), runs_(bounds_.size() - 1), rows_(g.num_nodes()) {
  pinned_tasks(ctx, std::ssize(runs_), [&](std::int64_t run) { lay_out(run); });
}

void Sweep::lay_out(std::int64_t run) {
  const NodeId begin = bounds_[run];
  const NodeId end = bounds_[run + 1];
  auto& [groups, targets, values] = runs_[run];
  std::array<NodeId, kLong + 1> next{};
  for (NodeId v = begin; v < end; ++v) ++next[std::min(g_.degree(v), kLong)];
  EdgeId arcs = 0;
  for (NodeId degree = 0; degree < kLong; ++degree) {
    if (next[degree] > 0) groups.push_back({degree, next[degree]});
    arcs += EdgeId{degree} * next[degree];
  }
  const NodeId short_end = end - next[kLong];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), begin);
  for (NodeId v = begin; v < end; ++v) rows_[next[std::min(g_.degree(v), kLong)]++] = v;
  targets.resize(arcs);
  values.resize(g_.weighted() ? arcs : 0);
  EdgeId out = 0;
  for (NodeId i = begin; i < short_end; ++i) {
    const EdgeId first = g_.begin(rows_[i]);
    const NodeId degree = g_.degree(rows_[i]);
    for (NodeId j = 0; j < degree; ++j) targets[out + j] = g_.target(first + j);
    if (g_.weighted()) std::copy_n(g_.values().data() + first, degree, values.data() + out);
    out += degree;
  }
}

// Much of x was just written on other cores. Reading it in order overlaps the transfers.
void Sweep::fetch(const double* x) const {
  constexpr NodeId kFitsInCache = 1 << 18;
  if (size() > kFitsInCache) return;
  for (NodeId v = 0; v < size(); v += 8) (void)*static_cast<const volatile double*>(x + v);
}

void Sweep::multiply_run(std::int64_t run, const double* x, double* y) const {
  g_.weighted() ? multiply_rows<true>(run, x, y) : multiply_rows<false>(run, x, y);
}

template <bool kWeighted>
void Sweep::multiply_rows(std::int64_t run, const double* x, double* y) const {
  const NodeId* row = rows_.data() + bounds_[run];
  const Terms<kWeighted> laid_out{runs_[run].targets.data(), runs_[run].values.data(), x};
  EdgeId at = 0;
  for (const Group& group : runs_[run].groups) {
    const EdgeId degree = group.degree;
    const NodeId* const last = row + group.rows;
    for (; last - row >= 4; row += 4, at += 4 * degree) {
      std::array<double, 4> sum{};
      for (EdgeId j = at; j < at + degree; ++j) {
        for (int k = 0; k < 4; ++k) sum[k] += laid_out[j + k * degree];
      }
      for (int k = 0; k < 4; ++k) y[row[k]] = sum[k];
    }
    for (; row < last; ++row, at += degree) {
      double sum = 0;
      for (EdgeId j = at; j < at + degree; ++j) sum += laid_out[j];
      y[*row] = sum;
    }
  }
  const Terms<kWeighted> in_place{g_.targets().data(), g_.values().data(), x};
  for (; row < rows_.data() + bounds_[run + 1]; ++row) {
    std::array<double, 4> sum{};
    EdgeId arc = g_.begin(*row);
    const EdgeId last = g_.end(*row);
    for (; arc + 4 <= last; arc += 4) {
      for (int k = 0; k < 4; ++k) sum[k] += in_place[arc + k];
    }
    for (; arc < last; ++arc) sum[0] += in_place[arc];
    y[*row] = (sum[0] + sum[1]) + (sum[2] + sum[3]);
  }
}

}  // namespace tiekit
