#include "linalg/band.hpp"

#include "core/build.hpp"
#include "traversal/bfs.hpp"

namespace tiekit {
namespace {

constexpr NodeId kShortest = 100;
constexpr EdgeId kWidest = 32;  // On average, which bounds the memory.
// How many products within the band cost as much as iterating does for each hop, node and arc.
constexpr double kProductsAStep = 0.5;

}  // namespace

std::optional<BandMatrix> BandMatrix::of_thin(const Csr& g, Context& ctx) {
  const NodeId n = g.num_nodes();
  if (n < kShortest) return std::nullopt;
  Bfs search(g, nullptr);
  search.run(0, ctx);
  BandMatrix band;
  band.length_ = search.depth(search.order().back());
  if (std::ssize(search.order()) < n || band.length_ < kShortest) return std::nullopt;
  // The reverse order keeps a hub's leaves out of the band.
  band.order_.assign(search.order().rbegin(), search.order().rend());
  band.graph_ = induced(g, band.order_, ctx);
  band.starts_.assign(n + 1, 0);
  double products = 0;
  for (NodeId i = 0; i < n; ++i) {
    const EdgeId width = std::max(i - band.graph_.neighbors(i)[0], 0);
    band.starts_[i + 1] = band.starts_[i] + width;
    products += static_cast<double>(width * width);
  }
  const double iterating = static_cast<double>(g.num_arcs() + EdgeId{6} * n) * band.length_;
  if (band.starts_[n] > kWidest * n || products > kProductsAStep * iterating) return std::nullopt;
  band.entries_.resize(band.starts_[n]);
  band.inverse_pivots_.resize(n);
  band.x_.resize(n);
  return band;
}

bool BandMatrix::factor(std::span<const double> diagonal, double shift, Context& ctx) {
  for (NodeId i = 0; i < graph_.num_nodes(); ++i) {
    if (i % 256 == 0 || i - first(i) > 256) ctx.checkpoint();
    for (NodeId j = first(i); j < i; ++j) entry(i, j) = 0;
    for (EdgeId arc = graph_.begin(i); arc < graph_.end(i) && graph_.target(arc) < i; ++arc) {
      entry(i, graph_.target(arc)) = -graph_.value(arc);
    }
    for (NodeId j = first(i) + 1; j < i; ++j) {
      double sum = entry(i, j);
      for (NodeId k = std::max(first(i), first(j)); k < j; ++k) sum -= entry(i, k) * entry(j, k);
      entry(i, j) = sum;
    }
    double pivot = diagonal[order_[i]] + shift;
    for (NodeId j = first(i); j < i; ++j) {
      const double share = entry(i, j) * inverse_pivots_[j];
      pivot -= share * std::exchange(entry(i, j), share);
    }
    if (!(pivot > 0)) return false;
    inverse_pivots_[i] = 1 / pivot;
  }
  return true;
}

void BandMatrix::solve(double* b, Context& ctx) {
  const NodeId n = graph_.num_nodes();
  for (NodeId i = 0; i < n; ++i) {
    if (i % 4096 == 0) ctx.checkpoint();
    double sum = b[order_[i]];
    for (NodeId j = first(i); j < i; ++j) sum -= entry(i, j) * x_[j];
    x_[i] = sum;
  }
  for (NodeId i = 0; i < n; ++i) x_[i] *= inverse_pivots_[i];
  for (NodeId i = n - 1; i >= 0; --i) {
    if (i % 4096 == 0) ctx.checkpoint();
    const double value = b[order_[i]] = x_[i];
    for (NodeId j = first(i); j < i; ++j) x_[j] -= entry(i, j) * value;
  }
}

}  // namespace tiekit
