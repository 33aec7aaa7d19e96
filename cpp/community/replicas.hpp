// A state that one thread changes and all read. Fetching a line that another core has just written
// costs more than the work done with it, so each worker keeps a copy and replays the moves itself.
// State has move(v, target) and num_nodes().
#pragma once

#include "core/parallel.hpp"

namespace tiekit::community {

template <class State>
class Replicas {
 public:
  Replicas(State state, const Context& ctx)
      : master_(std::move(state)),
        copies_(ctx),
        copied_(ctx.threads() > 1 && master_.num_nodes() * EdgeId{ctx.threads()} <= (1 << 22)),
        log_(copied_ ? master_.num_nodes() : 0) {}

  const State& master() const { return master_; }
  State take() { return std::move(master_); }

  void move(NodeId v, NodeId target) {
    master_.move(v, target);
    if (!copied_) return;
    if (logged_ == log_.size()) {
      logged_ = 0;
      ++epoch_;
    }
    log_[logged_++] = {v, target};
  }

  const State& get(int worker) {
    if (worker == 0 || !copied_) return master_;
    Copy& copy = copies_.get(worker, master_, epoch_, logged_);
    if (copy.epoch != epoch_) copy = Copy(master_, epoch_, logged_);
    for (; copy.seen < logged_; ++copy.seen)
      copy.state.move(log_[copy.seen].source, log_[copy.seen].target);
    return copy.state;
  }

 private:
  struct Copy {
    Copy(State master, std::int64_t now, std::size_t logged)
        : state(std::move(master)), epoch(now), seen(logged) {}
    State state;
    std::int64_t epoch;
    std::size_t seen;
  };

  State master_;
  PerWorker<Copy> copies_;
  bool copied_;
  Buffer<NodePair> log_;
  std::size_t logged_ = 0;
  std::int64_t epoch_ = 0;  // Counts the times that the log has filled and started again.
};

}  // namespace tiekit::community
