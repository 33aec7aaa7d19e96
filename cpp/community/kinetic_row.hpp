// The merges that one community holds, arranged so that the best is cheap to find while the
// community grows. A merge's gain falls linearly with the community's strength, so the row is a
// kinetic tournament (Basch, Guibas and Hershberger, 1999): each match records the strength up to
// which its winner must stay ahead, and only matches past that point are played again.
#pragma once

#include <algorithm>
#include <vector>

#include "core/types.hpp"

namespace tiekit::community {

// A community's outgoing and incoming strength.
struct Volume {
  double out = 0;
  double in = 0;

  double both() const { return out + in; }
  bool operator==(const Volume&) const = default;
};

struct Candidate {
  double reward = -kInfinity;
  Volume slope;  // The other community's volume when last seen, times the resolution.
  NodeId pair = kNoNode;

  double gain(const Volume& own) const {
    return reward - (slope.out * own.in + slope.in * own.out);
  }
};

class KineticRow {
 public:
  bool empty() const { return live_ == 0; }
  void reserve(NodeId count) { slots_.assign(count > 0 ? count + 2 : 0, {}); }
  const Candidate& at(NodeId slot) const { return slots_[slot].candidate; }

  // placed(pair, slot) hears of this candidate's slot, and of any other that had to change.
  template <class Placed>
  void insert(const Candidate& candidate, Placed placed) {
    if (used_ == capacity()) rebuild(placed);
    placed(candidate.pair, used_);
    ++live_;
    replace(used_++, candidate);
  }

  void replace(NodeId slot, const Candidate& candidate) {
    slots_[slot].candidate = candidate;
    if (capacity() <= kLongestScanned) return;
    for (std::int64_t match = (capacity() + slot) / 2; match > 0; match /= 2) {
      if (std::exchange(slots_[match].holds_until, -1) < 0) break;
    }
  }

  void erase(NodeId slot) {
    replace(slot, {});
    if (--live_ == 0) used_ = 0;
  }

  // The slot of largest gain. The volume must not fall between calls.
  NodeId best(const Volume& own) {
    if (capacity() > kLongestScanned) return play(1, own).winner;
    NodeId winner = 0;
    double most = -kInfinity;
    for (NodeId slot = 0; slot < used_; ++slot) {
      const double gain = at(slot).gain(own);
      winner += (slot - winner) & -static_cast<NodeId>(gain > most);
      most = gain > most ? gain : most;
    }
    return winner;
  }

 private:
  static constexpr std::int64_t kLongestScanned = 128;

  // Slot i also stores match i, between the winners 2i and 2i + 1; capacity + i is slot i itself.
  struct Slot {
    Candidate candidate;
    double holds_until = -1;
    NodeId winner = 0;
  };
  struct Outcome {
    NodeId winner;
    double holds_until;
  };

  std::int64_t capacity() const { return std::ssize(slots_); }

  Outcome play(std::int64_t match, const Volume& own) {
    if (match >= capacity()) return {static_cast<NodeId>(match - capacity()), kInfinity};
    if (own.both() > slots_[match].holds_until) replay(match, own);
    return {slots_[match].winner, slots_[match].holds_until};
  }

  void replay(std::int64_t match, const Volume& own) {
    const Outcome left = play(2 * match, own);
    const Outcome right = play(2 * match + 1, own);
    const Candidate& a = at(left.winner);
    const Candidate& b = at(right.winner);
    const double lead = a.gain(own) - b.gain(own);  // NaN between two empty slots.
    const bool right_wins = lead < 0 || (lead == 0 && b.slope.both() < a.slope.both());
    const double sign = right_wins ? -1 : 1;
    const double closing =
        std::max(sign * (a.slope.out - b.slope.out), sign * (a.slope.in - b.slope.in));
    constexpr double kEarly = 1 - 1e-9;  // So that rounding never keeps a beaten winner.
    const double overtaken = closing > 0 ? own.both() + kEarly * sign * lead / closing : kInfinity;
    slots_[match].winner = right_wins ? right.winner : left.winner;
    slots_[match].holds_until = std::min(std::min(left.holds_until, right.holds_until), overtaken);
  }

  template <class Placed>
  void rebuild(Placed placed) {
    std::vector<Slot> slots(2 * static_cast<std::size_t>(live_) + 4);
    used_ = 0;
    for (const Slot& slot : slots_) {
      if (slot.candidate.pair == kNoNode) continue;
      placed(slot.candidate.pair, used_);
      slots[used_++].candidate = slot.candidate;
    }
    slots_ = std::move(slots);
  }

  std::vector<Slot> slots_;
  NodeId used_ = 0;
  NodeId live_ = 0;
};

}  // namespace tiekit::community
