// One cascade at a time. Whether an arc is live is a hash of the trial and the arc, so a trial is
// the same random graph whatever the seeds, and eight arcs can be tried at once. Make one for each
// worker and reuse it: a run costs what it touches.
#pragma once

#include <span>

#include "core/random.hpp"
#include "core/simd.hpp"
#include "core/trials.hpp"
#include "spread/influence.hpp"

namespace tiekit {

inline std::uint64_t trial_key(std::uint64_t seed, std::int64_t trial) {
  return Random(seed, trial).bits();
}

class Cascade {
 public:
  explicit Cascade(const Influence& influence);

  // `seeds` are distinct. No node whose bit is set in `blocked` is entered.
  void run(std::span<const NodeId> seeds, std::uint64_t key, Context& ctx,
           const std::uint64_t* blocked = nullptr);

  // The active nodes, round by round.
  std::span<const NodeId> reached() const { return {queue_.data(), queue_.data() + size_}; }
  // How many were active after each round.
  std::span<const NodeId> round_ends() const { return round_ends_; }

 private:
  template <SimdLevel kLevel, bool kThreshold>
  void spread(std::uint64_t key, const std::uint64_t* blocked, Context& ctx);
  void activate(std::int64_t count, const std::uint64_t* blocked);

  Influence influence_;
  Buffer<std::uint8_t> active_;
  Buffer<NodeId> queue_;
  NodeId size_ = 0;
  Buffer<NodeId> hit_;  // The targets of live arcs, not yet checked against active_.
  Buffer<NodeId> round_ends_;
};

}  // namespace tiekit
