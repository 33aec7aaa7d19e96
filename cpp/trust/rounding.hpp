// From a source's propagated scores to trust (1), distrust (-1) or no verdict (0), by the rounding
// rules of Guha, Kumar, Raghavan and Tomkins (WWW 2004).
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
  // Orders nodes by falling score, then by position.
  auto ahead() const {
    return [scores = scores_](NodeId a, NodeId b) {
      return scores[a] != scores[b] ? scores[a] > scores[b] : a < b;
    };
  }
  std::int8_t by_majority(NodeId v);
  std::int8_t by_share(NodeId v);

  const Csr& ratings_;
  std::span<const NodeId> component_;
  std::span<const double> scores_;
  NodeId source_;
  NodeId hidden_;
  Rule rule_;
  double share_;
  std::vector<NodeId> rated_;  // Best first.
  std::vector<std::int8_t> signs_;
  std::vector<std::optional<std::int8_t>> leaders_;  // For each gap between rated nodes.
  std::optional<NodeId> first_distrusted_;
};

}  // namespace tiekit
