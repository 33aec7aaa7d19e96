// From a source's propagated scores to trust (1), distrust (-1) or no verdict (0), by the rounding
// rules of Guha, Kumar, Raghavan and Tomkins (WWW 2004). Nodes whose scores tie are always
// taken together, so that their order never matters.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/csr.hpp"

namespace tiekit {

enum class Rule { kGlobal, kLocal, kMajority };

class Rounding {
 public:
  // `share` is the share of trust among all known ratings. The source's rating of `hidden`, if that
  // is a node, is taken as unknown.
  Rounding(const Csr& ratings, std::span<const NodeId> component, std::span<const double> scores,
           NodeId source, NodeId hidden, Rule rule, double share);

  std::int8_t verdict(NodeId v);

 private:
  // A node's score, without the last bits, which depend on the order of its sums.
  double level(NodeId v) const;
  double lowest_trusted() const;
  std::int8_t by_majority(NodeId v);
  std::int8_t by_share(NodeId v);

  const Csr& ratings_;
  std::span<const NodeId> component_;
  std::span<const double> scores_;
  NodeId source_;
  NodeId hidden_;
  Rule rule_;
  double share_;
  std::vector<double> levels_;  // Of the nodes that the source has rated, rising.
  // The sum of the signs before each place there. Ratings that tie each count as their mean.
  std::vector<double> sums_{0};
  // By the sum of the two ends of the first window.
  std::vector<std::optional<std::int8_t>> leaders_;
  std::optional<double> lowest_trusted_;
};

}  // namespace tiekit
