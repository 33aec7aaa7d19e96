#include "paths/bucket_search.hpp"

#include <algorithm>
#include <array>

#include "core/simd.hpp"
#include "core/trials.hpp"

namespace tiekit {
namespace {

// The buckets form a ring. A node beyond its reach waits in the last, and is filed again.
constexpr std::int64_t kBuckets = 128;
constexpr EdgeId kNodeCost = 4;

struct Offer {
  double distance;
  NodeId node;
};

// The more ways on a node has, the narrower a bucket must be for few nodes to be scanned twice.
double bucket_width(const Csr& g) {
  std::array<double, 63> sample{};
  const auto size = std::ssize(sample);
  for (EdgeId i = 0; i < size; ++i) sample[i] = g.value(i * g.num_arcs() / size);
  std::ranges::nth_element(sample, sample.begin() + size / 2);
  const double forks = static_cast<double>(g.num_arcs()) / g.num_nodes() - (g.directed() ? 1 : 2);
  return sample[size / 2] / std::clamp(forks / 2, 1.0 / 32, 16.0);
}

}  // namespace

bool search_by_buckets(const Csr& g, NodeId source, std::span<double> distance, Context& ctx) {
  const double per_length = 1 / bucket_width(g);
  if (per_length == kInfinity) return false;
  const NodeId* const targets = g.targets().data();
  const double* const lengths = g.values().data();
  parallel_ranges(ctx, distance.size(), 16 * kGrain, [&](std::size_t begin, std::size_t end, int) {
    with_simd([&]<SimdLevel>() TIEKIT_INLINE {
      std::ranges::fill(distance.subspan(begin, end - begin), kInfinity);
    });
  });
  distance[source] = 0;
  std::array<std::vector<Offer>, kBuckets> ring;
  ring[0].push_back({0, source});
  Buffer<Offer> offers;
  Pacer pacer;
  EdgeId budget = 3 * (g.num_arcs() + kNodeCost * g.num_nodes());
  for (std::int64_t now = 0, waiting = 1; waiting > 0;) {
    if (--budget < 0) return false;
    std::vector<Offer>& bucket = ring[now % kBuckets];
    if (bucket.empty()) {
      pacer.spend(1, ctx);
      ++now;
      continue;
    }
    const auto buckets_ahead = [&](double length) {
      return std::min(length * per_length - static_cast<double>(now), kBuckets - 1.0);
    };
    std::size_t count = 0;
    for (std::size_t i = 0; i < bucket.size(); ++i) {
      __builtin_prefetch(&targets[g.begin(bucket[std::min(i + 4, bucket.size() - 1)].node)]);
      const auto [here, u] = bucket[i];
      if (here > distance[u]) continue;
      const EdgeId cost = g.degree(u) + kNodeCost;
      if (offers.size() < count + cost) offers.resize(2 * (count + cost));
      budget -= cost;
      pacer.spend(cost, ctx);
      Offer* const made = offers.data();
      if (buckets_ahead(here) >= 1) {
        made[count++] = bucket[i];
        continue;
      }
      for (EdgeId arc = g.begin(u), last = g.end(u); arc < last; ++arc) {
        const NodeId v = targets[arc];
        const double there = here + lengths[arc];
        const double known = distance[v];
        made[count] = {there, v};
        count += there < known;
        distance[v] = std::min(known, there);
      }
    }
    waiting += static_cast<std::int64_t>(count) - std::ssize(bucket);
    bucket.clear();
    for (const Offer offer : std::span(offers).first(count)) {
      pacer.spend(1, ctx);
      const auto ahead = static_cast<std::int64_t>(buckets_ahead(offer.distance));
      ring[(now + ahead) % kBuckets].push_back(offer);
    }
  }
  return true;
}

}  // namespace tiekit
