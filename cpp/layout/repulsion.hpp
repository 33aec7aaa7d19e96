// The push that every point feels from all the others, mass times mass over distance, by Barnes and
// Hut's approximation on a k-d tree. A leaf's points are the lanes of one vector. O(n log n).
#pragma once

#include <span>

#include "layout/layout.hpp"

namespace tiekit {

class Repulsion {
 public:
  // For unit mass at a point: the force, and how fast it changes with distance.
  struct Field {
    double x;
    double y;
    double stiffness;
  };

  explicit Repulsion(std::span<const double> mass);

  // Regrouping the points keeps the tree tight, but need not be done for every measuring.
  void regroup(std::span<const Point> points, Context& ctx);
  std::span<const Field> measure(std::span<const Point> points, Context& ctx);

 private:
  struct Cell {
    float x;
    float y;
    float mass;
    float radius;
  };

  std::span<NodeId> members(std::int64_t cell);
  void measure_radius(std::int64_t cell);
  void measure_leaf(std::int64_t leaf);

  std::span<const double> mass_;
  std::int64_t leaves_;
  Buffer<NodeId> order_;
  Buffer<Cell> points_;  // In tree order.
  Buffer<Cell> cells_;   // From 1; cell c has the children 2c and 2c + 1.
  Buffer<Field> field_;
};

}  // namespace tiekit
