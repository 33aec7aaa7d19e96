// Breadth-first search from up to 512 sources at once, one bit of each node's row a source (Then et
// al., VLDB 2014). A thin level pushes rows to its neighbours; for a thick one, each node that some
// search still lacks pulls them. Takes 150 bytes a node: make one for each worker and reuse it.
#pragma once

#include <array>
#include <span>

#include "core/csr.hpp"
#include "traversal/lane_set.hpp"

namespace tiekit {

class ManySourceBfs {
 public:
  // `incoming` is g's transpose.
  ManySourceBfs(const Csr& g, const Csr& incoming, Context& ctx);

  // sources[i] searches in lane i. The sources are distinct, and at most kBitLanes.
  void start(std::span<const NodeId> sources);
  // Goes one hop further. Returns whether any search found a node.
  bool expand(Context& ctx);
  // How many nodes each lane found in the last hop.
  std::span<const NodeId> found() const { return {found_.data(), found_.data() + lanes_}; }
  // Ends one lane's search.
  void retire(int lane) { alive_.words[lane / 32] &= ~(1U << (lane % 32)); }

 private:
  template <SimdLevel kLevel>
  TIEKIT_INLINE inline void push(Context& ctx);
  template <SimdLevel kLevel>
  TIEKIT_INLINE inline void pull(Context& ctx);
  template <SimdLevel kLevel>
  TIEKIT_INLINE inline bool commit();
  TIEKIT_INLINE inline bool read_counts(std::span<const LaneBits> digits);

  // A list with room for every node, and for one write past its end.
  struct NodeList {
    explicit NodeList(NodeId capacity) : nodes(capacity + 1) {}
    std::span<const NodeId> items() const { return {nodes.data(), nodes.data() + size}; }
    Buffer<NodeId> nodes;
    NodeId size = 0;
  };

  const Csr& g_;
  const Csr& incoming_;
  // The lanes that have reached each node, before and after this hop; equal between hops.
  Buffer<LaneBits> seen_;
  Buffer<LaneBits> next_;
  Buffer<std::uint8_t> is_touched_;
  Buffer<std::uint8_t> is_dirty_;
  NodeList frontier_;
  NodeList touched_;     // Nodes whose row this hop may have changed.
  NodeList dirty_;       // Nodes whose rows the next start must clear.
  NodeList unfinished_;  // Nodes that a living search lacked at the last pull.
  bool pulled_ = false;
  EdgeId push_cost_ = 0;
  EdgeId pull_cost_ = 0;
  int lanes_ = 0;
  LaneBits alive_{};
  alignas(64) std::array<NodeId, kBitLanes> found_{};
};

// The distinct sources, ordered so that each run of `batch` lies close together. Searches that
// start close together reach a node in few different hops, and so share their work.
Buffer<NodeId> in_nearby_batches(const Csr& g, const Csr& incoming, std::span<const NodeId> sources,
                                 std::size_t batch, Context& ctx);

}  // namespace tiekit
