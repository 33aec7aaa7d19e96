#include "community/contingency.hpp"

#include <cmath>

#include "community/grouping.hpp"

namespace tiekit::community {
namespace {

// How many groups there are of each size.
class SizeCounts {
 public:
  void add(NodeId size) {
    if (size >= std::ssize(counts_)) counts_.resize(size + 1, 0);
    ++counts_[size];
  }

  Evenness evenness(std::int64_t n) const {
    double entropy = 0;
    std::int64_t pairs = 0;
    for (std::int64_t size = 1; size < std::ssize(counts_); ++size) {
      if (counts_[size] == 0) continue;
      const double share = static_cast<double>(size) / static_cast<double>(n);
      entropy -= counts_[size] * share * std::log(share);
      pairs += size * (size - 1) / 2 * counts_[size];
    }
    return {entropy, pairs};
  }

 private:
  std::vector<NodeId> counts_;
};

}  // namespace

std::tuple<Evenness, Evenness, Evenness> contingency(std::span<const NodeId> a,
                                                     std::span<const NodeId> b, Context& ctx) {
  const Grouping groups(a, ctx);
  Buffer<NodeId> shared(b.empty() ? 0 : std::ranges::max(b) + 1, 0);
  Buffer<NodeId> sizes = shared;
  SizeCounts first;
  SizeCounts second;
  SizeCounts both;
  for (NodeId group = 0; group < groups.count(); ++group) {
    if (group % 64 == 0 || groups.size(group) > 1024) ctx.checkpoint();
    first.add(groups.size(group));
    for (const NodeId v : groups.nodes(group)) ++shared[b[v]];
    for (const NodeId v : groups.nodes(group)) {
      if (shared[b[v]] == 0) continue;
      sizes[b[v]] += shared[b[v]];
      both.add(std::exchange(shared[b[v]], 0));
    }
  }
  for (const NodeId size : sizes) second.add(size);
  const auto n = std::ssize(a);
  return {first.evenness(n), second.evenness(n), both.evenness(n)};
}

}  // namespace tiekit::community
