#include "structure/equivalence.hpp"

#include <algorithm>
#include <cmath>

#include "core/simd.hpp"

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

// All but the two nodes' own.
double num_columns(const Profiles& profiles, bool same_node) {
  return static_cast<double>(profiles.size()) * (profiles[0].num_nodes() - (same_node ? 1 : 2));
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
  const double columns = num_columns(profiles, u == v);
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

bool has_values(const Profiles& profiles) { return std::ranges::any_of(profiles, &Csr::weighted); }

// Without values, every measure follows from how many columns each node has, and both have.
TIEKIT_INLINE inline double from_counts(Likeness measure, double own, double other, double both,
                                        double columns) {
  const double differing = own + other - 2 * both;
  if (measure == Likeness::kHamming) return differing;
  if (measure == Likeness::kEuclidean) return std::sqrt(differing);
  const bool centered = measure == Likeness::kCorrelation;
  const double xy = centered ? columns * both - own * other : both;
  const double xx = centered ? own * (columns - own) : own;
  const double yy = centered ? other * (columns - other) : other;
  return xx * yy > 0 ? std::clamp(xy / std::sqrt(xx * yy), -1.0, 1.0) : kNaN;
}

// Fills rows of the matrix for profiles without values. Shared columns are counted through each
// column's own list, which costs far less than merging every two rows.
class RowCounter {
 public:
  RowCounter(const Profiles& profiles, const Profiles& by_column)
      : profiles_(profiles),
        by_column_(by_column),
        entries_(profiles[0].num_nodes(), 0),
        shared_(entries_.size(), 0),
        sent_(shared_),
        received_(shared_) {
    for (const Csr& g : profiles) {
      for (NodeId v = 0; v < g.num_nodes(); ++v) entries_[v] += g.degree(v);
    }
  }

  void fill(NodeId u, Likeness measure, double* row) {
    for (std::size_t relation = 0; relation < profiles_.size(); ++relation) {
      const Csr& holders = by_column_[relation];
      for (const NodeId v : holders.neighbors(u)) ++received_[v];
      for (const NodeId column : profiles_[relation].neighbors(u)) {
        ++sent_[column];
        for (const NodeId v : holders.neighbors(column)) ++shared_[v];
      }
    }
    const double own = entries_[u];
    const auto likeness = [&](std::int64_t v, double columns) TIEKIT_INLINE {
      return from_counts(measure, own - sent_[v], entries_[v] - received_[v], shared_[v], columns);
    };
    with_simd([&]<SimdLevel>() TIEKIT_INLINE {
      const double columns = num_columns(profiles_, false);
      for (std::int64_t v = 0; v < std::ssize(entries_); ++v) row[v] = likeness(v, columns);
    });
    row[u] = likeness(u, num_columns(profiles_, true));
    for (Buffer<NodeId>* counts : {&shared_, &sent_, &received_}) std::ranges::fill(*counts, 0);
  }

 private:
  const Profiles& profiles_;
  const Profiles& by_column_;
  Buffer<double> entries_;
  // Of the row's node with each other: their shared columns, and their ties to each other.
  Buffer<NodeId> shared_;
  Buffer<NodeId> sent_;
  Buffer<NodeId> received_;
};

void count_all(const Profiles& profiles, Likeness measure, double* matrix, Context& ctx) {
  const NodeId n = profiles[0].num_nodes();
  Profiles by_column;
  for (const Csr& g : profiles) by_column.push_back(g.transposed(ctx));
  PerWorker<RowCounter> counters(ctx);
  ctx.expect(n);
  parallel_ranges(ctx, n, 64, [&](NodeId begin, NodeId end, int worker) {
    for (NodeId u = begin; u < end; ++u) {
      ctx.checkpoint();
      counters.get(worker, profiles, by_column).fill(u, measure, matrix + std::int64_t{u} * n);
    }
    ctx.advance(end - begin);
  });
}

void merge_all(const Profiles& profiles, Likeness measure, double* matrix, Context& ctx) {
  const NodeId n = profiles[0].num_nodes();
  const std::int64_t width = n;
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
}

}  // namespace

double compare(const Profiles& profiles, Likeness measure, NodeId u, NodeId v) {
  double sum = 0;
  if (!has_values(profiles)) {
    double own = 0;
    double other = 0;
    for_each_column(profiles, u, v, [&](double x, double y) {
      own += x;
      other += y;
      sum += x * y;
    });
    return from_counts(measure, own, other, sum, num_columns(profiles, u == v));
  }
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

Buffer<double> compare_pairs(const Profiles& profiles, Likeness measure,
                             std::span<const NodePair> pairs, Context& ctx) {
  Buffer<double> values(pairs.size());
  ctx.expect(std::ssize(pairs));
  parallel_ranges(ctx, std::ssize(pairs), 256, [&](EdgeId begin, EdgeId end, int /*worker*/) {
    for (EdgeId i = begin; i < end; ++i) {
      ctx.checkpoint();
      values[i] = compare(profiles, measure, pairs[i].source, pairs[i].target);
    }
    ctx.advance(end - begin);
  });
  return values;
}

Buffer<double> compare_all(const Profiles& profiles, Likeness measure, Context& ctx) {
  const std::int64_t n = profiles[0].num_nodes();
  Buffer<double> matrix(n * n);
  (has_values(profiles) ? merge_all : count_all)(profiles, measure, matrix.data(), ctx);
  return matrix;
}

}  // namespace tiekit
