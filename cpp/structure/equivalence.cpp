#include "structure/equivalence.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/groups.hpp"
#include "core/random.hpp"
#include "core/union_find.hpp"

namespace tiekit {
namespace {

// Calls visit(x, y) for each column, other than u and v, in which either has an arc.
template <class Visit>
void for_each_column(const Profiles& profiles, NodeId u, NodeId v, Visit visit) {
  for (const Csr& g : profiles) {
    for (EdgeId a = g.begin(u), b = g.begin(v); a < g.end(u) || b < g.end(v);) {
      const NodeId x = a < g.end(u) ? g.target(a) : kMaxNodes;
      const NodeId y = b < g.end(v) ? g.target(b) : kMaxNodes;
      const double own = x <= y ? g.value(a++) : 0;
      const double other = y <= x ? g.value(b++) : 0;
      if (std::min(x, y) != u && std::min(x, y) != v) visit(own, other);
    }
  }
}

// A profile's mean, and its largest entry, by which it is scaled so that no square overflows.
struct Scale {
  double sum = 0;
  double low = kInfinity;
  double high = -kInfinity;

  void add(double x) {
    sum += x;
    low = std::min(low, x);
    high = std::max(high, x);
  }
  double unit() const { return std::max(high, -low); }
};

double cosine(const Profiles& profiles, NodeId u, NodeId v, bool centered) {
  const auto columns =
      static_cast<double>(profiles.size()) * (profiles[0].num_nodes() - 1 - (u != v));
  double empty = columns;
  Scale own;
  Scale other;
  const auto measure = [&](double x, double y) {
    own.add(x);
    other.add(y);
    --empty;
  };
  for_each_column(profiles, u, v, measure);
  const double zeros = empty;
  if (zeros > 0) measure(0, 0);
  if (centered ? own.low >= own.high || other.low >= other.high
               : own.unit() <= 0 || other.unit() <= 0) {
    return kNaN;
  }
  const double own_mean = centered ? own.sum / columns : 0;
  const double other_mean = centered ? other.sum / columns : 0;
  double xx = 0;
  double yy = 0;
  double xy = 0;
  const auto add = [&](double x, double y, double times = 1) {
    x = (x - own_mean) / own.unit();
    y = (y - other_mean) / other.unit();
    xx += times * x * x;
    yy += times * y * y;
    xy += times * x * y;
  };
  for_each_column(profiles, u, v, add);
  add(0, 0, zeros);
  return std::clamp(xy / std::sqrt(xx * yy), -1.0, 1.0);
}

double compare(const Profiles& profiles, Likeness measure, NodeId u, NodeId v) {
  double sum = 0;
  if (measure == Likeness::kHamming) {
    for_each_column(profiles, u, v, [&](double x, double y) { sum += x != y; });
    return sum;
  }
  if (measure == Likeness::kEuclidean) {
    for_each_column(profiles, u, v, [&](double x, double y) { sum += (x - y) * (x - y); });
    return std::sqrt(sum);
  }
  return cosine(profiles, u, v, measure == Likeness::kCorrelation);
}

double value_between(const Csr& g, NodeId u, NodeId v) {
  const EdgeId arc = g.find_arc(u, v);
  return arc == kNoArc ? 0 : g.value(arc);
}

// A profile's hash is the sum of these, so that a column can be taken out again.
std::uint64_t entry_hash(std::size_t relation, NodeId column, double value) {
  if (value == 0) return 0;
  return mix_bits(mix_bits((relation << 32) + column + 1) + std::bit_cast<std::uint64_t>(value));
}

}  // namespace

Buffer<double> compare_pairs(const Profiles& profiles, Likeness measure,
                             std::span<const NodePair> pairs, Context& ctx) {
  Buffer<double> values(pairs.size());
  ctx.expect(std::ssize(pairs));
  parallel_ranges(ctx, std::ssize(pairs), 256, [&](EdgeId begin, EdgeId end, int /*worker*/) {
    for (EdgeId i = begin; i < end; ++i) {
      values[i] = compare(profiles, measure, pairs[i].source, pairs[i].target);
    }
    ctx.advance(end - begin);
  });
  return values;
}

Buffer<double> compare_all(const Profiles& profiles, Likeness measure, Context& ctx) {
  const NodeId n = profiles[0].num_nodes();
  const std::int64_t width = n;
  Buffer<double> matrix(width * width);
  ctx.expect(width * (width + 1) / 2);
  parallel_ranges(ctx, n, 8, [&](NodeId begin, NodeId end, int /*worker*/) {
    for (NodeId v = 0; v < end; ++v) {
      if (v % 256 == 0) ctx.checkpoint();
      for (NodeId u = std::max(begin, v); u < end; ++u) {
        matrix[u * width + v] = matrix[v * width + u] = compare(profiles, measure, u, v);
      }
    }
    ctx.advance(std::int64_t{end - begin} * (begin + end + 1) / 2);
  });
  return matrix;
}

Buffer<NodeId> equivalence_classes(const Profiles& profiles, Context& ctx) {
  const NodeId n = profiles[0].num_nodes();
  Buffer<std::uint64_t> hash(n, 0);
  Buffer<EdgeId> entries(n, 0);
  for (std::size_t relation = 0; relation < profiles.size(); ++relation) {
    const Csr& g = profiles[relation];
    parallel_nodes(ctx, g, [&](NodeId v, int /*worker*/) {
      for (EdgeId arc = g.begin(v); arc < g.end(v); ++arc) {
        hash[v] += entry_hash(relation, g.target(arc), g.value(arc));
        entries[v] += g.value(arc) != 0;
      }
    });
  }
  UnionFind classes(n);
  const auto join_if_alike = [&](NodeId u, NodeId v) {
    if (entries[u] != entries[v] || classes.find(u) == classes.find(v)) return;
    std::uint64_t difference = hash[u] - hash[v];
    for (std::size_t relation = 0; relation < profiles.size(); ++relation) {
      const double tie = value_between(profiles[relation], u, v);
      if (tie != value_between(profiles[relation], v, u)) return;
      difference += entry_hash(relation, u, tie) - entry_hash(relation, v, tie);
    }
    if (difference == 0 && compare(profiles, Likeness::kHamming, u, v) == 0) classes.unite(u, v);
  };
  // Equivalent nodes are tied to each other, or else have the same hash.
  for (NodeId u = 0; u < n; ++u) {
    ctx.checkpoint();
    for (const Csr& g : profiles) {
      for (const NodeId v : g.neighbors(u)) {
        if (v < u) join_if_alike(u, v);
      }
    }
  }
  Buffer<NodeId> last_with(std::bit_ceil(2 * hash.size() + 1), kNoNode);
  for (NodeId v = 0; v < n; ++v) {
    if (v % 1024 == 0) ctx.checkpoint();
    std::size_t slot = hash[v] & (last_with.size() - 1);
    while (last_with[slot] != kNoNode && hash[last_with[slot]] != hash[v]) {
      slot = (slot + 1) & (last_with.size() - 1);
    }
    if (last_with[slot] != kNoNode) join_if_alike(v, last_with[slot]);
    last_with[slot] = v;
  }
  Buffer<NodeId> membership(n);
  for (NodeId v = 0; v < n; ++v) membership[v] = classes.find(v);
  renumber_groups(membership);
  return membership;
}

}  // namespace tiekit
