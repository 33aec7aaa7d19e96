#include "entities/jaro_winkler.hpp"

#include "core/parallel.hpp"

namespace tiekit {
namespace {

using Text = std::span<const std::uint32_t>;

struct Scratch {
  std::vector<std::uint8_t> taken;
  std::vector<std::uint32_t> matched;
};

double jaro(Text a, Text b, Scratch& scratch) {
  auto& [taken, matched] = scratch;
  const std::size_t window = std::max<std::size_t>(std::max(a.size(), b.size()) / 2, 1) - 1;
  taken.assign(b.size(), 0);
  matched.clear();
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = i - std::min(i, window); j < std::min(b.size(), i + window + 1); ++j) {
      if (taken[j] != 0 || a[i] != b[j]) continue;
      taken[j] = 1;
      matched.push_back(a[i]);
      break;
    }
  }
  if (matched.empty()) return 0;
  std::size_t out_of_order = 0;
  for (std::size_t j = 0, next = 0; j < b.size(); ++j) {
    if (taken[j] != 0) out_of_order += b[j] != matched[next++];
  }
  const std::size_t in_place = matched.size() - out_of_order / 2;
  const auto share = [](std::size_t part, std::size_t whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
  };
  return (share(matched.size(), a.size()) + share(matched.size(), b.size()) +
          share(in_place, matched.size())) /
         3;
}

}  // namespace

Buffer<double> jaro_winkler(std::span<const std::uint32_t> letters, std::span<const EdgeId> offsets,
                            std::span<const NodePair> pairs, Context& ctx) {
  const auto text = [&](NodeId i) {
    return letters.subspan(offsets[i], offsets[i + 1] - offsets[i]);
  };
  Buffer<double> similarities(pairs.size());
  parallel_ranges(ctx, pairs.size(), 128, [&](std::size_t begin, std::size_t end, int /*worker*/) {
    Scratch scratch;
    for (std::size_t i = begin; i < end; ++i) {
      const Text a = text(pairs[i].source);
      const Text b = text(pairs[i].target);
      const double plain = jaro(a, b, scratch);
      const auto prefix = std::min<std::ptrdiff_t>(std::ranges::mismatch(a, b).in1 - a.begin(), 4);
      similarities[i] = plain + (plain > 0.7 ? 0.1 * static_cast<double>(prefix) * (1 - plain) : 0);
    }
  });
  return similarities;
}

}  // namespace tiekit
