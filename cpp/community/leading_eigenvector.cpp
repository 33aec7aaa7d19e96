#include "community/leading_eigenvector.hpp"

#include <map>
#include <numeric>

#include "community/grouping.hpp"
#include "community/pieces.hpp"
#include "community/singletons.hpp"
#include "core/build.hpp"
#include "core/groups.hpp"
#include "core/random.hpp"
#include "core/strength.hpp"
#include "linalg/band.hpp"
#include "linalg/lanczos.hpp"
#include "linalg/sweep.hpp"
#include "traversal/components.hpp"

namespace tiekit::community {
namespace {

constexpr double kLeastGain = 1e-12;

// Two sides of one group. Weights are divided by `total`, the sum of all strengths.
class Bisection {
 public:
  Bisection(Piece piece, std::span<const double> strengths, double total, double resolution,
            Context& ctx)
      : piece_(std::move(piece)),
        total_(total),
        resolution_(resolution),
        share_(piece_.size()),
        side_(piece_.size()) {
    parallel_for(ctx, piece_.size(),
                 [&](NodeId v) { share_[v] = strengths[piece_.nodes[v]] / total; });
  }

  const Piece& piece() const { return piece_; }
  std::span<const NodeId> sides() const { return side_; }

  void follow_eigenvector(Context& ctx) {
    const NodeId n = piece_.size();
    const double volume = std::accumulate(share_.begin(), share_.end(), 0.0);
    Buffer<double> row_sums(n);
    parallel_for(ctx, n, [&](NodeId v) {
      row_sums[v] = piece_.graph.row_sum(v) - resolution_ * volume * total_ * share_[v];
    });
    std::optional<Buffer<double>> top = top_by_inverse(row_sums, ctx);
    if (!top) top = top_by_products(row_sums, ctx);
    for (NodeId v = 0; v < n; ++v) side_[v] = (*top)[v] > 0;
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
    Buffer<NodeId> order = singletons(n);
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
  Buffer<double> top_of(const SymmetricOperator& matrix, Context& ctx) const {
    Buffer<double> start(piece_.size());
    Random random(0);
    for (double& entry : start) entry = random.uniform() - 0.5;
    const EdgeId most_steps = 10'000 + EdgeId{20} * piece_.size();
    return largest_eigenpair(matrix, std::move(start), 1e-10, most_steps, ctx).vector;
  }

  // The group's modularity matrix is A - diag(row_sums) - resolution * total * share shareᵀ.
  Buffer<double> top_by_products(std::span<const double> row_sums, Context& ctx) const {
    const Sweep adjacency(piece_.graph, ctx);
    const auto multiply = [&](const double* x, double* y) {
      const double pull = resolution_ * dot(share_.data(), x, piece_.size(), ctx);
      adjacency.multiply(
          x, y, ctx,
          [=, unit = 1 / total_, share = share_.data(), sums = row_sums.data()](std::int64_t i) {
            y[i] = (y[i] - sums[i] * x[i]) * unit - pull * share[i];
            return Sums<1>{};
          });
    };
    return top_of(multiply, ctx);
  }

  // In a thin graph the top values crowd together, but those of (shift - matrix)⁻¹ lie far apart if
  // the shift is just above them. The last term of the matrix comes in by Sherman and Morrison.
  std::optional<Buffer<double>> top_by_inverse(std::span<const double> row_sums,
                                               Context& ctx) const {
    std::optional<BandMatrix> band = BandMatrix::of_thin(piece_.graph, ctx);
    if (!band) return std::nullopt;
    const NodeId n = piece_.size();
    // The band's top eigenvalue lies between the mean and the largest of its rows' sums.
    double low = 0;
    double high = 0;
    double strength = 0;
    for (NodeId v = 0; v < n; ++v) {
      const double own = piece_.graph.row_sum(v);
      low += (own - row_sums[v]) / n;
      high = std::max(high, own - row_sums[v]);
      strength += own / n;
    }
    const double gap =
        std::max(strength / band->length() / band->length(), 1e-13 * (high + strength));
    while (gap > 0 && high - low > gap) {
      const double middle = (low + high) / 2;
      (band->factor(row_sums, middle, ctx) ? high : low) = middle;
    }
    if (!band->factor(row_sums, high + gap, ctx)) return std::nullopt;
    const auto solve = [&](const double* x, double* y) {
      update_vectors(ctx, n, [=](std::int64_t i) { y[i] = gap * x[i]; });
      band->solve(y, ctx);
    };
    Buffer<double> echo(n);
    solve(share_.data(), echo.data());
    const double damping = gap / (resolution_ * total_) + dot(share_.data(), echo.data(), n, ctx);
    const auto multiply = [&, e = echo.data()](const double* x, double* y) {
      solve(x, y);
      update_vectors(ctx, n, [=, by = dot(e, x, n, ctx) / damping](auto i) { y[i] -= by * e[i]; });
    };
    return top_of(multiply, ctx);
  }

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
  // A self-loop stands on the diagonal and in the row's sum, and so cancels.
  std::vector<Piece> pieces = divide(whole(without_loops(g, ctx)), membership, ctx);
  while (count < max_groups) {
    std::vector<Bisection> fresh;
    std::vector<NodeId> sizes;
    for (Piece& piece : std::exchange(pieces, {})) {
      sizes.push_back(piece.size());
      fresh.emplace_back(std::move(piece), strengths, total, resolution, ctx);
    }
    std::vector<double> gains(fresh.size());
    parallel_parts(ctx, sizes, 1 << 14, [&](NodeId i) {
      fresh[i].follow_eigenvector(ctx);
      for (bool improving = refine; improving;) improving = fresh[i].improve(ctx);
      gains[i] = fresh[i].gain();
    });
    for (std::size_t i = 0; i < fresh.size(); ++i) {
      if (gains[i] > kLeastGain) splits.emplace(gains[i], std::move(fresh[i]));
    }
    if (splits.empty()) break;
    // Without a limit every split is made in the end, so all that are known go at once.
    for (auto left = max_groups < g.num_nodes() ? 1 : splits.size(); left > 0; --left, ++count) {
      const Bisection split = std::move(splits.extract(splits.begin()).mapped());
      for (NodeId v = 0; v < split.piece().size(); ++v) {
        if (split.sides()[v] == 1) membership[split.piece().nodes[v]] = count;
      }
      std::ranges::move(divide(split.piece(), split.sides(), ctx), std::back_inserter(pieces));
    }
  }
  renumber_groups(membership);
  return membership;
}

}  // namespace tiekit::community
