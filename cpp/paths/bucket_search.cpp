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
constexpr EdgeId kLongRow = 256;
constexpr std::int64_t kThin = 2;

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

// Moves an offer on for as long as it improves just one neighbour, and returns the work done.
// With next to nothing else waiting, that is seldom in vain, and saves a round at every node.
EdgeId follow_chain(const Csr& g, Offer& offer, std::span<double> distance, Context& ctx) {
  const double* const lengths = g.values().data();
  Offer at = offer;
  if (at.distance > distance[at.node]) return 0;
  EdgeId work = 0;
  Pacer pacer;
  while (g.degree(at.node) <= 2) {
    Offer next{};
    int ways = 0;
    for (EdgeId arc = g.begin(at.node), last = g.end(at.node); arc < last; ++arc) {
      const Offer made{at.distance + lengths[arc], g.target(arc)};
      if (made.distance >= distance[made.node]) continue;
      next = made;
      ++ways;
    }
    if (ways != 1) break;
    at = next;
    distance[at.node] = at.distance;
    work += 2;
    pacer.spend(1, ctx);
  }
  offer = at;
  return work;
}

}  // namespace

void fill_with_infinity(std::span<double> distance, Context& ctx) {
  parallel_ranges(ctx, distance.size(), 4 * kGrain, [&](std::size_t begin, std::size_t end, int) {
    with_simd([&]<SimdLevel>() TIEKIT_INLINE {
      std::ranges::fill(distance.subspan(begin, end - begin), kInfinity);
    });
  });
}

bool search_by_buckets(const Csr& g, NodeId source, std::span<double> distance, Context& ctx) {
  const double per_length = 1 / bucket_width(g);
  if (per_length == kInfinity) return false;
  const NodeId* const targets = g.targets().data();
  const double* const lengths = g.values().data();
  fill_with_infinity(distance, ctx);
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
    const auto scan = [&](Offer from) {
      const auto [here, u] = from;
      const EdgeId cost = g.degree(u) + kNodeCost;
      if (offers.size() < count + cost) offers.resize(2 * (count + cost));
      budget -= cost;
      pacer.spend(cost, ctx);
      Offer* const made = offers.data();
      if (buckets_ahead(here) >= 1) {
        made[count++] = from;
        return;
      }
      const EdgeId last = g.end(u);
      // Most of a long row brings nothing new, which a branch predicts.
      if (cost > kLongRow) {
#pragma GCC unroll 4
        for (EdgeId arc = g.begin(u); arc < last; ++arc) {
          const double there = here + lengths[arc];
          if (there >= distance[targets[arc]]) continue;
          distance[targets[arc]] = there;
          made[count++] = {there, targets[arc]};
        }
        return;
      }
      for (EdgeId arc = g.begin(u); arc < last; ++arc) {
        const NodeId v = targets[arc];
        const double there = here + lengths[arc];
        const double known = distance[v];
        made[count] = {there, v};
        count += there < known;
        distance[v] = std::min(known, there);
      }
    };
    if (waiting <= kThin) {
      for (Offer& offer : bucket) budget -= follow_chain(g, offer, distance, ctx);
    }
    for (std::size_t i = 0; i < bucket.size(); ++i) {
      __builtin_prefetch(&targets[g.begin(bucket[std::min(i + 4, bucket.size() - 1)].node)]);
      if (bucket[i].distance <= distance[bucket[i].node]) scan(bucket[i]);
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
