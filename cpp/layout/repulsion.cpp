#include "layout/repulsion.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/simd.hpp"

namespace tiekit {
namespace {

constexpr int kLeafSize = 16;
// Keeps points that coincide from pushing without bound. Drawings are about 1 wide.
constexpr float kSoftening = 1e-11F;

}  // namespace

Repulsion::Repulsion(std::span<const double> mass)
    : mass_(mass),
      leaves_(static_cast<std::int64_t>(std::bit_ceil((mass.size() + kLeafSize - 1) / kLeafSize))),
      order_(mass.size()),
      points_(mass.size()),
      cells_(2 * leaves_),
      field_(mass.size()) {
  std::iota(order_.begin(), order_.end(), 0);
}

std::span<NodeId> Repulsion::members(std::int64_t cell) {
  const auto width = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(cell)));
  const std::int64_t n = std::ssize(order_);
  return {order_.data() + (cell - width) * n / width,
          order_.data() + (cell - width + 1) * n / width};
}

void Repulsion::regroup(std::span<const Point> points, Context& ctx) {
  for (std::int64_t width = 1; width < leaves_; width *= 2) {
    const std::int64_t grain = 1 + width * 1024 / std::ssize(order_);
    parallel_ranges(ctx, width, grain, [&](std::int64_t begin, std::int64_t end, int /*worker*/) {
      for (std::int64_t cell = width + begin; cell < width + end; ++cell) {
        const auto nodes = members(cell);
        const auto extent = [&](double Point::* axis) {
          const auto [low, high] =
              std::ranges::minmax(nodes, {}, [&](NodeId v) { return points[v].*axis; });
          return points[high].*axis - points[low].*axis;
        };
        const auto axis = extent(&Point::x) > extent(&Point::y) ? &Point::x : &Point::y;
        std::ranges::nth_element(nodes, nodes.begin() + std::ssize(members(2 * cell)), {},
                                 [&](NodeId v) { return points[v].*axis; });
      }
    });
  }
}

std::span<const Repulsion::Field> Repulsion::measure(std::span<const Point> points, Context& ctx) {
  parallel_for(ctx, order_.size(), [&](std::size_t i) {
    const NodeId v = order_[i];
    points_[i] = {static_cast<float>(points[v].x), static_cast<float>(points[v].y),
                  static_cast<float>(mass_[v]), 0};
  });
  for (std::int64_t cell = 2 * leaves_ - 1; cell > 0; --cell) {
    const auto nodes = members(cell);
    const auto parts = cell < leaves_
                           ? std::span(&cells_[2 * cell], 2)
                           : std::span(&points_[nodes.data() - order_.data()], nodes.size());
    Cell whole{};
    for (const Cell& part : parts) {
      whole = {whole.x + part.x * part.mass, whole.y + part.y * part.mass, whole.mass + part.mass,
               0};
    }
    whole.x /= whole.mass;
    whole.y /= whole.mass;
    cells_[cell] = whole;
  }
  // A bound from the children's radii would be cheaper, but so loose that many more cells open.
  parallel_ranges(ctx, 2 * leaves_ - 1, 64,
                  [&](std::int64_t begin, std::int64_t end, int /*worker*/) {
                    for (std::int64_t cell = begin + 1; cell <= end; ++cell) measure_radius(cell);
                  });
  parallel_ranges(ctx, leaves_, 32, [&](std::int64_t begin, std::int64_t end, int /*worker*/) {
    for (std::int64_t leaf = begin; leaf < end; ++leaf) measure_leaf(leaves_ + leaf);
  });
  return field_;
}

void Repulsion::measure_radius(std::int64_t cell) {
  const auto nodes = members(cell);
  const Cell centre = cells_[cell];
  float squared = 0;
  for (const Cell& point : std::span(&points_[nodes.data() - order_.data()], nodes.size())) {
    const float dx = point.x - centre.x;
    const float dy = point.y - centre.y;
    squared = std::max(squared, dx * dx + dy * dy);
  }
  cells_[cell].radius = std::sqrt(squared);
}

void Repulsion::measure_leaf(std::int64_t leaf) {
  with_simd([&]<SimdLevel>() TIEKIT_INLINE {
    const auto nodes = members(leaf);
    const Cell* const own = &points_[nodes.data() - order_.data()];
    std::array<float, kLeafSize> x{};
    std::array<float, kLeafSize> y{};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      x[i] = own[i].x;
      y[i] = own[i].y;
    }
    std::array<float, kLeafSize> push_x{};
    std::array<float, kLeafSize> push_y{};
    std::array<float, kLeafSize> stiffness{};
    const auto feel = [&](const Cell from) TIEKIT_INLINE {
#pragma GCC unroll 1
      for (int i = 0; i < kLeafSize; ++i) {
        const float dx = x[i] - from.x;
        const float dy = y[i] - from.y;
        const float squared = dx * dx + dy * dy;
        // A point does not push itself.
        const float pull = from.mass * squared / (squared * squared + kSoftening * kSoftening);
        push_x[i] += dx * pull;
        push_y[i] += dy * pull;
        stiffness[i] += pull;
      }
    };
    const Cell here = cells_[leaf];
    for (std::uint64_t cell = 1; cell != 0;) {
      const Cell there = cells_[cell];
      const float dx = there.x - here.x;
      const float dy = there.y - here.y;
      const float near = 1.2F * there.radius + here.radius;
      if (dx * dx + dy * dy >= near * near) {
        feel(there);
      } else if (std::cmp_less(cell, leaves_)) {
        cell *= 2;
        continue;
      } else {
        const auto others = members(static_cast<std::int64_t>(cell));
        for (const Cell& point :
             std::span(&points_[others.data() - order_.data()], others.size())) {
          feel(point);
        }
      }
      // On to the next cell that is not below this one.
      cell >>= std::countr_one(cell);
      cell += cell != 0;
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      field_[nodes[i]] = {push_x[i], push_y[i], stiffness[i]};
    }
  });
}

}  // namespace tiekit
