#include "trust/rounding.hpp"

#include <cmath>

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
  for (EdgeId arc = ratings.begin(source); arc < ratings.end(source); ++arc) {
    if (ratings.target(arc) != hidden && ratings.value(arc) != 0) {
      rated_.push_back(ratings.target(arc));
    }
  }
  std::ranges::sort(rated_, ahead());
  for (const NodeId v : rated_)
    signs_.push_back(sign_of(ratings.value(ratings.find_arc(source, v))));
  leaders_.resize(rated_.size() + 1);
  if (rule == Rule::kLocal && !rated_.empty()) {
    share_ = static_cast<double>(std::ranges::count(signs_, 1)) / std::ssize(signs_);
  }
}

std::int8_t Rounding::verdict(NodeId v) {
  if (v == source_ || component_[v] != component_[source_]) return 0;
  const EdgeId arc = v == hidden_ ? kNoArc : ratings_.find_arc(source_, v);
  if (arc != kNoArc && ratings_.value(arc) != 0) return sign_of(ratings_.value(arc));
  const std::int8_t leader = rule_ == Rule::kMajority ? by_majority(v) : 0;
  return leader != 0 ? leader : by_share(v);
}

std::int8_t Rounding::by_majority(NodeId v) {
  const std::int64_t gap = std::ranges::lower_bound(rated_, v, ahead()) - rated_.begin();
  std::optional<std::int8_t>& leader = leaders_[gap];
  if (leader) return *leader;
  const std::int64_t count = std::ssize(signs_);
  int lead = 0;
  for (std::int64_t width = 1; lead == 0 && width <= std::max(gap, count - gap); ++width) {
    if (width <= gap) lead += signs_[gap - width];
    if (gap + width <= count) lead += signs_[gap + width - 1];
  }
  return leader.emplace(sign_of(lead));
}

std::int8_t Rounding::by_share(NodeId v) {
  if (!first_distrusted_) {
    std::vector<NodeId> others;
    for (NodeId u = 0; u < ratings_.num_nodes(); ++u) {
      if (u != source_ && component_[u] == component_[source_]) others.push_back(u);
    }
    const auto cut = others.begin() + std::llround(share_ * std::ssize(others));
    std::ranges::nth_element(others, cut, ahead());
    first_distrusted_ = cut == others.end() ? kNoNode : *cut;
  }
  return *first_distrusted_ == kNoNode || ahead()(v, *first_distrusted_) ? 1 : -1;
}

}  // namespace tiekit
