#include "trust/rounding.hpp"

#include <bit>
#include <cmath>
#include <limits>

namespace tiekit {
namespace {

std::int8_t sign_of(double value) { return static_cast<std::int8_t>((value > 0) - (value < 0)); }

}  // namespace

Rounding::Rounding(const Csr& ratings, std::span<const NodeId> component,
                   std::span<const double> scores, NodeId source, NodeId hidden, Rule rule,
                   double share)
    : ratings_(ratings),
      component_(component),
      scores_(scores),
      source_(source),
      hidden_(hidden),
      rule_(rule),
      share_(share) {
  std::vector<std::pair<double, std::int8_t>> rated;
  for (EdgeId arc = ratings.begin(source); arc < ratings.end(source); ++arc) {
    if (ratings.target(arc) != hidden && ratings.value(arc) != 0) {
      rated.emplace_back(level(ratings.target(arc)), sign_of(ratings.value(arc)));
    }
  }
  std::ranges::sort(rated);
  for (const auto& rating : rated) levels_.push_back(rating.first);
  const std::int64_t count = std::ssize(rated);
  for (std::int64_t first = 0, last = 0; first < count; first = last) {
    double net = 0;
    while (last < count && levels_[last] == levels_[first]) net += rated[last++].second;
    // A single division of whole numbers keeps equal sums equal.
    const auto size = static_cast<double>(last - first);
    for (std::int64_t taken = 1; taken <= last - first; ++taken) {
      sums_.push_back((sums_[first] * size + net * static_cast<double>(taken)) / size);
    }
  }
  leaders_.resize(2 * count + 1);
  if (rule == Rule::kLocal && count > 0) {
    share_ = (static_cast<double>(count) + sums_.back()) / static_cast<double>(2 * count);
  }
}

double Rounding::level(NodeId v) const {
  constexpr std::uint64_t kUnit = std::uint64_t{1} << 20;
  return std::bit_cast<double>((std::bit_cast<std::uint64_t>(scores_[v]) + kUnit / 2) & -kUnit);
}

std::int8_t Rounding::verdict(NodeId v) {
  if (v == source_ || component_[v] != component_[source_]) return 0;
  const EdgeId arc = v == hidden_ ? kNoArc : ratings_.find_arc(source_, v);
  if (arc != kNoArc && ratings_.value(arc) != 0) return sign_of(ratings_.value(arc));
  const std::int8_t leader = rule_ == Rule::kMajority ? by_majority(v) : 0;
  return leader != 0 ? leader : by_share(v);
}

std::int8_t Rounding::by_majority(NodeId v) {
  const auto equal = std::ranges::equal_range(levels_, level(v));
  std::int64_t low = equal.begin() - levels_.begin();
  std::int64_t high = equal.end() - levels_.begin();
  std::optional<std::int8_t>& leader = leaders_[low + high];
  if (leader) return *leader;
  const std::int64_t count = std::ssize(levels_);
  while (sums_[high] == sums_[low] && high - low < count) {
    low -= low > 0;
    high += high < count;
  }
  return leader.emplace(sign_of(sums_[high] - sums_[low]));
}

double Rounding::lowest_trusted() const {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  std::vector<double> others;
  for (NodeId u = 0; u < ratings_.num_nodes(); ++u) {
    if (u != source_ && component_[u] == component_[source_]) others.push_back(level(u));
  }
  const auto cut = others.begin() + std::llround(share_ * std::ssize(others));
  if (cut == others.end()) return -kInfinity;
  std::ranges::nth_element(others, cut, std::greater());
  // The nodes that tie at the cut are trusted if at least half of them fit above it.
  const bool fit = std::count(others.begin(), cut, *cut) >= std::count(cut, others.end(), *cut);
  return fit ? *cut : std::nextafter(*cut, kInfinity);
}

std::int8_t Rounding::by_share(NodeId v) {
  if (!lowest_trusted_) lowest_trusted_ = lowest_trusted();
  return level(v) >= *lowest_trusted_ ? 1 : -1;
}

}  // namespace tiekit
