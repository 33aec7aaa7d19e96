// A state that one thread changes and all read. Fetching a line that another core has just written
// costs more than the work done with it, so each worker keeps a copy and replays the moves itself.
// State has move(v, target) and num_nodes().
#pragma once

#include <span>

#include "core/parallel.hpp"

namespace tiekit {

template <class State>
class Replicas {
 public:
  Replicas(State state, const Context& ctx)
      : master_(std::move(state)),
        copies_(ctx),
        copied_(ctx.threads() > 1 && master_.num_nodes() * EdgeId{ctx.threads()} <= (1 << 22)) {}

  const State& master() const { return master_; }
  State take() { return std::move(master_); }

  void move(NodeId v, NodeId target) {
    master_.move(v, target);
    if (!copied_) return;
    if (std::ssize(log_) == master_.num_nodes()) {
      log_.clear();
      ++epoch_;
    }
    log_.push_back({v, target});
  }

  const State& get(int worker) {
    if (worker == 0 || !copied_) return master_;
    Copy& copy = copies_.get(worker, master_, epoch_, log_.size());
    if (copy.epoch != epoch_) copy = Copy(master_, epoch_, log_.size());
    for (const auto [v, target] : std::span(log_).subspan(std::exchange(copy.seen, log_.size()))) {
      copy.state.move(v, target);
    }
    return copy.state;
  }

 private:
  struct Copy {
    Copy(State master, std::int64_t now, std::size_t logged) : state(std::move(master)), epoch(now), seen(logged) {}
    State state;
    std::int64_t epoch;
    std::size_t seen;
  };

  State master_;
  PerWorker<Copy> copies_;
  bool copied_;
  Buffer<NodePair> log_;
  std::int64_t epoch_ = 0;
};

}  // namespace tiekit
