#include "core/csr.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "core/build.hpp"

namespace tiekit {

struct Csr::Structure {
  Buffer<EdgeId> offsets;
  Buffer<NodeId> targets;
};

struct Csr::Extras {
  Buffer<double> values;
  // Published without a lock, which a forked child could inherit held.
  std::atomic<const Csr*> transposed{nullptr};
  std::unique_ptr<const Csr> transposed_owner;
  std::atomic<int> misses{0};
};

Csr::Csr(Buffer<EdgeId> offsets, Buffer<NodeId> targets, Buffer<double> values, bool directed)
    : structure_(std::make_shared<Structure>(Structure{std::move(offsets), std::move(targets)})),
      extras_(std::make_shared<Extras>()),
      offsets_(structure_->offsets),
      targets_(structure_->targets),
      directed_(directed) {
  extras_->values = std::move(values);
  values_ = extras_->values;
}

double Csr::row_sum(NodeId v) const {
  if (!weighted()) return degree(v);
  return std::accumulate(values_.begin() + begin(v), values_.begin() + end(v), 0.0);
}

Csr Csr::with_values(Buffer<double> values) const {
  Csr copy = *this;
  copy.extras_ = std::make_shared<Extras>();
  copy.extras_->values = std::move(values);
  copy.values_ = copy.extras_->values;
  return copy;
}

const Csr& Csr::transposed(Context& ctx) const {
  if (!directed_) return *this;
  if (extras_->transposed == nullptr) {
    auto built = std::make_unique<const Csr>(transpose(*this, ctx));
    const Csr* absent = nullptr;
    if (extras_->transposed.compare_exchange_strong(absent, built.get())) {
      extras_->transposed_owner = std::move(built);
    }
  }
  return *extras_->transposed;
}

const Csr* Csr::transposed_if_it_pays(Context& ctx) const {
  constexpr int kMissesAllowed = 2;
  const bool wanted =
      !directed_ || extras_->transposed != nullptr || ++extras_->misses > kMissesAllowed;
  return wanted ? &transposed(ctx) : nullptr;
}

std::vector<NodeId> balanced_bounds(const Csr& g, std::int64_t grain) {
  const NodeId n = g.num_nodes();
  std::vector<NodeId> bounds{0};
  while (bounds.back() < n) {
    NodeId low = bounds.back() + 1;
    const EdgeId goal = g.begin(bounds.back()) + bounds.back() + grain;
    auto high = static_cast<NodeId>(std::min<std::int64_t>(n, bounds.back() + grain));
    while (low < high) {
      const NodeId middle = std::midpoint(low, high);
      if (g.begin(middle) + middle < goal) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    bounds.push_back(low);
  }
  return bounds;
}

}  // namespace tiekit
