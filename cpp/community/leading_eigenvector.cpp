#include "community/leading_eigenvector.hpp"

#include <map>
#include <numeric>

#include "community/pieces.hpp"
#include "core/build.hpp"
#include "core/groups.hpp"
#include "core/random.hpp"
#include "core/strength.hpp"
#include "linalg/lanczos.hpp"
#include "linalg/sweep.hpp"
#include "traversal/components.hpp"

namespace tiekit::community {
namespace {

constexpr double kLeastGain = 1e-12;

// Two sides of one group. Weights are divided by `total`, the sum of all strengths.
class Bisection {
 public:
  Bisection(Piece piece, std::span<const double> strengths, double total, double resolution)
      : piece_(std::move(piece)), total_(total), resolution_(resolution), side_(piece_.size()) {
    for (const NodeId v : piece_.nodes) share_.push_back(strengths[v] / total);
  }

  const Piece& piece() const { return piece_; }
  std::span<const NodeId> sides() const { return side_; }

  void follow_eigenvector(Context& ctx) {
    const NodeId n = piece_.size();
    const double volume = std::accumulate(share_.begin(), share_.end(), 0.0);
    Buffer<double> row_sums(n);
    Buffer<double> start(n);
    Random random(0);
    for (NodeId v = 0; v < n; ++v) {
      row_sums[v] = piece_.graph.row_sum(v) / total_ - resolution_ * share_[v] * volume;
      start[v] = random.uniform() - 0.5;
    }
    const Sweep adjacency(piece_.graph, ctx);
    const auto multiply = [&](const double* x, double* y) {
      adjacency.multiply(x, y, ctx);
      const double pull = resolution_ * dot(share_.data(), x, n, ctx);
      update_vectors(
          ctx, n,
          [=, unit = 1 / total_, share = share_.data(), sums = row_sums.data()](std::int64_t i) {
            y[i] = y[i] * unit - pull * share[i] - sums[i] * x[i];
          });
    };
    const Eigenpair top =
        largest_eigenpair(multiply, std::move(start), 1e-10, 10'000 + EdgeId{20} * n, ctx);
    for (NodeId v = 0; v < n; ++v) side_[v] = top.vector[v] > 0;
  }

  double gain() const {
    std::array<double, 2> volume{};
    double cut = 0;
    for (NodeId v = 0; v < piece_.size(); ++v) {
      volume[side_[v]] += share_[v];
      for (EdgeId arc = piece_.graph.begin(v); arc < piece_.graph.end(v); ++arc) {
        cut += piece_.graph.value(arc) * (side_[piece_.graph.target(arc)] != side_[v]);
      }
    }
    return 2 * resolution_ * volume[0] * volume[1] - cut / total_;
  }

  // Flips every node once, always the best flip left, and keeps the best state on the way.
  bool improve(Context& ctx) {
    const NodeId n = piece_.size();
    const auto sign = [&](NodeId v) { return 2.0 * side_[v] - 1; };
    Buffer<double> field(n, 0);
    double balance = 0;
    const auto add = [&](NodeId v, double amount) {
      balance += amount * share_[v];
      for (EdgeId arc = piece_.graph.begin(v); arc < piece_.graph.end(v); ++arc) {
        field[piece_.graph.target(arc)] += amount * piece_.graph.value(arc) / total_;
      }
    };
    const auto flip_gain = [&](NodeId v) {
      return 2 * (resolution_ * share_[v] * (sign(v) * balance - share_[v]) - sign(v) * field[v]);
    };
    for (NodeId v = 0; v < n; ++v) add(v, sign(v));
    Buffer<NodeId> order(n);
    std::iota(order.begin(), order.end(), 0);
    double reached = 0;
    double best = kLeastGain;
    NodeId kept = 0;
    for (NodeId done = 0; done < n; ++done) {
      ctx.checkpoint();
      std::swap(order[done],
                *std::ranges::max_element(order.begin() + done, order.end(), {}, flip_gain));
      const NodeId v = order[done];
      reached += flip_gain(v);
      add(v, -2 * sign(v));
      side_[v] ^= 1;
      if (reached > best) std::tie(best, kept) = std::pair(reached, done + 1);
    }
    for (const NodeId v : std::span(order).subspan(kept)) side_[v] ^= 1;
    return kept > 0;
  }

 private:
  Piece piece_;
  double total_;
  double resolution_;
  Buffer<double> share_;
  Buffer<NodeId> side_;
};

}  // namespace

Buffer<NodeId> leading_eigenvector(const Csr& g, double resolution, NodeId max_groups, bool refine,
                                   Context& ctx) {
  const Buffer<double> strengths = out_strengths(g, ctx);
  const double total = std::accumulate(strengths.begin(), strengths.end(), 0.0);
  Buffer<NodeId> membership = weak_components(g, ctx);
  NodeId count = renumber_groups(membership);
  if (total == 0) return membership;
  std::multimap<double, Bisection, std::greater<>> splits;
  const auto consider = [&](std::vector<Piece> pieces) {
    for (Piece& piece : pieces) {
      Bisection split(std::move(piece), strengths, total, resolution);
      split.follow_eigenvector(ctx);
      for (bool improving = refine; improving;) improving = split.improve(ctx);
      if (const double gain = split.gain(); gain > kLeastGain)
        splits.emplace(gain, std::move(split));
    }
  };
  // A self-loop stands on the diagonal and in the row's sum, and so cancels.
  if (count < max_groups) consider(divide(whole(without_loops(g, ctx)), membership, ctx));
  while (count < max_groups && !splits.empty()) {
    const Bisection split = std::move(splits.extract(splits.begin()).mapped());
    for (NodeId v = 0; v < split.piece().size(); ++v) {
      if (split.sides()[v] == 1) membership[split.piece().nodes[v]] = count;
    }
    if (++count < max_groups) consider(divide(split.piece(), split.sides(), ctx));
  }
  renumber_groups(membership);
  return membership;
}

}  // namespace tiekit::community
