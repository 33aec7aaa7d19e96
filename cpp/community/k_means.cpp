#include "community/k_means.hpp"

#include <array>
#include <numeric>

#include "core/groups.hpp"
#include "core/parallel.hpp"
#include "core/random.hpp"
#include "core/simd.hpp"

namespace tiekit::community {
namespace {

constexpr std::int64_t kBlock = 32;
constexpr int kMostRounds = 300;
constexpr double kSamePoint = 1e-18;  // A squared distance.

struct Points {
  Points(std::span<const double> values, std::int64_t dimensions, Context& ctx)
      : rows(values),
        width(dimensions),
        count(std::ssize(values) / width),
        blocks(ceil_div(count, kBlock) * kBlock * width, 0) {
    parallel_for(ctx, count, [&](std::int64_t i) {
      for (std::int64_t d = 0; d < width; ++d) {
        blocks[(i / kBlock * width + d) * kBlock + i % kBlock] = rows[i * width + d];
      }
    });
  }

  std::span<const double> row(std::int64_t i) const { return rows.subspan(i * width, width); }

  std::span<const double> rows;
  std::int64_t width;
  std::int64_t count;
  Buffer<double> blocks;  // Transposed within each block of points, which are then vector lanes.
};

class Clustering {
 public:
  Clustering(const Points& points, NodeId k, Random random, Context& ctx)
      : points_(points), group_(points.count), distance_(points.count, kInfinity) {
    for (std::int64_t next = random.below(points.count);; next = far_point(random)) {
      centres_.insert(centres_.end(), points.row(next).begin(), points.row(next).end());
      assign(count() - 1, ctx);
      if (count() == k || std::ranges::max(distance_) < kSamePoint) break;
    }
    double before = kInfinity;
    for (int round = 0; round < kMostRounds && spread_ < before * (1 - 1e-6); ++round) {
      before = spread_;
      recentre();
      std::ranges::fill(distance_, kInfinity);
      assign(0, ctx);
    }
    filled_ = renumber_groups(group_);
  }

  std::pair<NodeId, double> loss() const { return {-filled_, spread_}; }
  Buffer<NodeId> take_groups() { return std::move(group_); }

 private:
  NodeId count() const { return static_cast<NodeId>(std::ssize(centres_) / points_.width); }

  // Draws a point with a chance in proportion to its squared distance.
  std::int64_t far_point(Random& random) const {
    double left = random.uniform() * spread_;
    std::int64_t i = 0;
    while (i + 1 < points_.count && (left -= distance_[i]) >= 0) ++i;
    return i;
  }

  // Gives each point to the nearest of the centres from `first` on, if that is nearer than its own.
  void assign(NodeId first, Context& ctx) {
    const std::int64_t width = points_.width;
    const NodeId end = count();
    for (std::int64_t begin = 0; begin < points_.count; begin += kBlock) {
      if (begin % 1024 == 0) ctx.checkpoint();
      with_simd([&]<SimdLevel>() TIEKIT_INLINE {
        const double* const block = &points_.blocks[begin * width];
        double* const least = &distance_[begin];
        NodeId* const group = &group_[begin];
        const std::int64_t size = std::min(kBlock, points_.count - begin);
        for (NodeId c = first; c < end; ++c) {
          std::array<double, kBlock> squares{};
          for (std::int64_t d = 0; d < width; ++d) {
            const double centre = centres_[c * width + d];
            for (std::int64_t i = 0; i < kBlock; ++i) {
              squares[i] += (block[d * kBlock + i] - centre) * (block[d * kBlock + i] - centre);
            }
          }
          for (std::int64_t i = 0; i < size; ++i) {
            group[i] = squares[i] < least[i] ? c : group[i];
            least[i] = squares[i] < least[i] ? squares[i] : least[i];
          }
        }
      });
    }
    spread_ = std::accumulate(distance_.begin(), distance_.end(), 0.0);
  }

  // A centre without points stays where it is.
  void recentre() {
    const std::int64_t width = points_.width;
    Buffer<double> sums(centres_.size(), 0);
    Buffer<NodeId> sizes(count(), 0);
    for (std::int64_t i = 0; i < points_.count; ++i) {
      ++sizes[group_[i]];
      for (std::int64_t d = 0; d < width; ++d) sums[group_[i] * width + d] += points_.row(i)[d];
    }
    for (std::int64_t at = 0; at < std::ssize(sums); ++at) {
      if (sizes[at / width] > 0) centres_[at] = sums[at] / sizes[at / width];
    }
  }

  const Points& points_;
  Buffer<double> centres_;
  Buffer<NodeId> group_;
  Buffer<double> distance_;  // Squared, to the point's centre.
  double spread_ = 0;        // Their sum.
  NodeId filled_ = 0;
};

}  // namespace

Buffer<NodeId> k_means(std::span<const double> points, NodeId width, NodeId k, NodeId starts,
                       std::uint64_t seed, Context& ctx) {
  const Points laid_out(points, width, ctx);
  std::vector<std::pair<NodeId, double>> losses(starts);
  std::vector<Buffer<NodeId>> groups(starts);
  parallel_tasks(ctx, starts, [&](std::int64_t start, int /*worker*/) {
    Clustering found(laid_out, k, Random(seed, start), ctx);
    losses[start] = found.loss();
    groups[start] = found.take_groups();
  });
  return std::move(groups[std::ranges::min_element(losses) - losses.begin()]);
}

}  // namespace tiekit::community
