// The scores that add a term for each common neighbour z of x and y, or each path x -> z -> y.
// Every kernel adds the terms in order of z, so a pair has the same bits wherever it is scored.
// The graph has no self-loops.
#pragma once

#include <array>
#include <cmath>

#include "links/best_links.hpp"

namespace tiekit {

enum class OverlapKind { kCommon, kJaccard, kAdamicAdar, kResource };

class Overlap {
 public:
  Overlap(const Csr& g, OverlapKind kind, Context& ctx);

  const Csr& outgoing() const { return outgoing_; }
  const Csr& incoming() const { return incoming_; }
  bool is_jaccard() const { return kind_ == OverlapKind::kJaccard; }

  // What z adds without weights.
  double share(NodeId z) const {
    if (kind_ == OverlapKind::kResource) {
      const double size = out_size(z) + (outgoing_.directed() ? in_size(z) : 0);
      return size > 0 ? 1 / size : 0;
    }
    if (kind_ != OverlapKind::kAdamicAdar) return 1;
    const std::size_t degree =
        outgoing_.degree(z) + (outgoing_.directed() ? incoming_.degree(z) : 0);
    return degree < kTabled ? inverse_logs_[degree] : 1 / std::log(static_cast<double>(degree));
  }

  // What z adds when its two ties have these weights.
  double term(double share, double a, double b) const {
    return is_jaccard() ? std::min(a, b) : a * b * share;
  }

  // The sum of one pair's terms.
  double sum(NodeId x, NodeId y) const;

  double score(double sum, NodeId x, NodeId y) const {
    if (!is_jaccard() || sum == 0) return sum;
    return std::min(1.0, sum / (out_size(x) + in_size(y) - sum));
  }

  // The same from a sum over the walks of three steps, of which there can be d(x) d(y).
  double walk_score(double sum, NodeId x, NodeId y) const {
    return is_jaccard() && sum != 0 ? sum / (out_size(x) * in_size(y)) : sum;
  }

 private:
  static constexpr std::size_t kTabled = 1024;
  static const std::array<double, kTabled>& inverse_logs();

  double out_size(NodeId v) const { return out_sums_.empty() ? outgoing_.degree(v) : out_sums_[v]; }
  double in_size(NodeId v) const { return in_sums_.empty() ? incoming_.degree(v) : in_sums_[v]; }

  const Csr& outgoing_;
  const Csr& incoming_;
  OverlapKind kind_;
  const std::array<double, kTabled>& inverse_logs_ = inverse_logs();
  Buffer<double> out_sums_;
  Buffer<double> in_sums_;
};

Buffer<double> overlap_scores(const Csr& g, OverlapKind kind, std::span<const NodePair> pairs,
                              Context& ctx);

// The k best absent links with a positive score, among those that the nodes from `first` to `last`
// answer for. Each pair has one such node, so merge_links joins any ranges into the whole answer.
Links top_overlap(const Csr& g, OverlapKind kind, std::int64_t k, NodeId first, NodeId last,
                  Context& ctx);

// The same by scoring every pair two hops apart, which top_overlap does when they are few.
Links top_overlap_by_scanning(const Csr& g, OverlapKind kind, std::int64_t k, NodeId first,
                              NodeId last, Context& ctx);

Links top_overlap_of_each(const Csr& g, OverlapKind kind, std::span<const NodeId> sources,
                          std::int64_t k, Context& ctx);

// The ScoreTally of the positive scores of the pairs of eligible nodes that are absent from
// `linked`.
Buffer<std::int64_t> tally_overlap(const Csr& g, OverlapKind kind, const Csr& linked,
                                   std::span<const std::uint8_t> eligible,
                                   std::span<const double> cuts, Context& ctx);

}  // namespace tiekit
