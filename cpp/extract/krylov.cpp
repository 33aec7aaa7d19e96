#include "extract/krylov.hpp"

#include <cmath>
#include <numeric>

namespace tiekit {
namespace {

// So much of a vector stays in the first-level cache while the rows go by.
constexpr std::int64_t kStretch = 2048;
constexpr int kMostPasses = 4;

// Adds the rows to `sum`, each times its share. Four at a time, so that few sums are stored.
void add_mixture(double* sum, std::int64_t size, const double* rows, std::int64_t stride,
                 std::span<const double> shares) {
  with_simd([=]<SimdLevel>() TIEKIT_INLINE {
    std::int64_t row = std::ssize(shares);
    for (; row >= 4; row -= 4) {
      const double* const x = rows + (row - 4) * stride;
      const std::array by{shares[row - 4], shares[row - 3], shares[row - 2], shares[row - 1]};
      TIEKIT_INDEPENDENT
      for (std::int64_t i = 0; i < size; ++i) {
        sum[i] += (by[0] * x[i] + by[1] * x[stride + i]) +
                  (by[2] * x[2 * stride + i] + by[3] * x[3 * stride + i]);
      }
    }
    while (row-- > 0) {
      const double by = shares[row];
      TIEKIT_INDEPENDENT
      for (std::int64_t i = 0; i < size; ++i) sum[i] += by * rows[row * stride + i];
    }
  });
}

// Writes the products of x with kCount rows.
template <int kCount>
void find_shares(const double* x, std::int64_t size, const double* rows, std::int64_t stride,
                 double* shares) {
  const Sums<kCount> sums = sum_range(0, static_cast<NodeId>(size), [=](std::int64_t i) {
    Sums<kCount> terms{};
    for (int row = 0; row < kCount; ++row) terms.value[row] = x[i] * rows[row * stride + i];
    return terms;
  });
  std::ranges::copy(sums.value, shares);
}

// Runs body(stretch, begin, size) over vectors of length n.
template <class Body>
void each_stretch(std::int64_t n, Context& ctx, Body body) {
  pinned_tasks(ctx, ceil_div(n, kStretch), [&](std::int64_t stretch) {
    body(stretch, stretch * kStretch, std::min(kStretch, n - stretch * kStretch));
  });
}

struct Removal {
  double last_share;
  double squares_removed;
  double squares_left;
};

// One pass of classical Gram-Schmidt against `count` rows, which end where x begins.
Removal remove_shares(double* x, std::int64_t n, std::int64_t count, Context& ctx) {
  const double* const rows = x - count * n;
  const std::int64_t stretches = ceil_div(n, kStretch);
  Buffer<double> parts(stretches * count);
  each_stretch(n, ctx, [&](std::int64_t stretch, std::int64_t begin, std::int64_t size) {
    double* const part = parts.data() + stretch * count;
    std::int64_t row = 0;
    for (; row + 2 <= count; row += 2) {
      find_shares<2>(x + begin, size, rows + row * n + begin, n, part + row);
    }
    if (row < count) find_shares<1>(x + begin, size, rows + row * n + begin, n, part + row);
  });
  std::vector<double> shares(count, 0);  // Negated, to be added.
  for (std::int64_t stretch = 0; stretch < stretches; ++stretch) {
    for (std::int64_t row = 0; row < count; ++row) shares[row] -= parts[stretch * count + row];
  }
  const double removed = std::inner_product(shares.begin(), shares.end(), shares.begin(), 0.0);
  Buffer<double> left(stretches);
  each_stretch(n, ctx, [&](std::int64_t stretch, std::int64_t begin, std::int64_t size) {
    add_mixture(x + begin, size, rows + begin, n, shares);
    find_shares<1>(x + begin, size, x + begin, n, &left[stretch]);
  });
  return {count > 0 ? -shares.back() : 0, removed, std::accumulate(left.begin(), left.end(), 0.0)};
}

}  // namespace

MatrixProduct::MatrixProduct(const Csr& matrix, bool gram, Context& ctx) : matrix_(matrix, ctx) {
  if (!gram) return;
  transposed_.emplace(matrix.transposed(ctx), ctx);
  padded_.assign(matrix.num_nodes(), 0);
  halfway_.resize(matrix.num_nodes());
}

Buffer<double> MatrixProduct::times(std::span<const double> x, Context& ctx) {
  if (transposed_) {
    std::ranges::copy(x, padded_.begin());
    transposed_->multiply(padded_.data(), halfway_.data(), ctx);
  }
  Buffer<double> y(matrix_.size());
  matrix_.multiply(transposed_ ? halfway_.data() : x.data(), y.data(), ctx);
  y.resize(x.size());
  return y;
}

std::tuple<double, double> extend_basis(std::span<double> rows, std::span<const double> x,
                                        Context& ctx) {
  const auto n = static_cast<NodeId>(x.size());
  const std::int64_t count = std::ssize(rows) / n - 1;
  double* const next = rows.data() + count * n;
  update_vectors(ctx, n, [next, given = x.data()](std::int64_t i) { next[i] = given[i]; });
  // In Lanczos's recurrence the last two rows hold nearly all, so one full pass then suffices.
  double share = remove_shares(next, n, std::min<std::int64_t>(count, 2), ctx).last_share;
  for (int pass = 0; pass < kMostPasses; ++pass) {
    const Removal removal = remove_shares(next, n, count, ctx);
    share += removal.last_share;
    if (removal.squares_left > removal.squares_removed) {
      const double length = std::sqrt(removal.squares_left);
      update_vectors(ctx, n, [next, by = 1 / length](std::int64_t i) { next[i] *= by; });
      return {share, length};
    }
  }
  return {share, 0};
}

void mix_rows(std::span<double> rows, std::int64_t count, std::span<const double> shares,
              Context& ctx) {
  constexpr std::int64_t kPiece = 128;
  const std::int64_t n = std::ssize(rows) / count;
  each_stretch(n, ctx, [&](std::int64_t /*stretch*/, std::int64_t begin, std::int64_t size) {
    Buffer<double> old(count * kPiece);
    for (std::int64_t first = begin; first < begin + size; first += kPiece) {
      ctx.checkpoint();
      const std::int64_t piece = std::min(kPiece, begin + size - first);
      for (std::int64_t row = 0; row < count; ++row) {
        std::copy_n(&rows[row * n + first], piece, &old[row * kPiece]);
      }
      for (std::int64_t mixture = 0; mixture < std::ssize(shares) / count; ++mixture) {
        double* const sum = &rows[mixture * n + first];
        std::fill_n(sum, piece, 0.0);
        add_mixture(sum, piece, old.data(), kPiece, shares.subspan(mixture * count, count));
      }
    }
  });
}

}  // namespace tiekit
