// A dense row of sums that remembers which are positive, so that draining costs what was added.
#pragma once

#include <algorithm>
#include <span>

#include "core/types.hpp"

namespace tiekit {

class SparseSums {
 public:
  explicit SparseSums(std::size_t size) : sums_(size, 0), touched_(size + 1) {}

  // Starts a row of about `terms` terms, all in slots from `first` up to `last`.
  void start(std::int64_t terms, std::uint32_t first, std::uint32_t last) {
    sweep_ = terms > last - first;
    first_ = first;
    last_ = last;
  }

  // Adds term(i) to slots[i], for as long as the rising slots are below the row's end.
  template <class Slot, class Term>
  void add(std::span<const Slot> slots, Term term) {
    double* const sums = sums_.data();
    std::uint32_t* const touched = touched_.data();
    const std::uint32_t last = last_;
    std::size_t count = count_;
    const auto each = [&](auto note) {
      for (std::size_t i = 0; i < slots.size(); ++i) {
        const auto slot = static_cast<std::uint32_t>(slots[i]);
        if (slot >= last) break;
        const double value = term(i);
        note(slot, value);
        sums[slot] += value;
      }
    };
    if (sweep_) {
      each([](std::uint32_t, double) {});
    } else {
      each([&](std::uint32_t slot, double value) {
        touched[count] = slot;
        count += (sums[slot] == 0) & (value > 0);
      });
    }
    count_ = count;
  }

  bool holds(std::size_t slot) const { return sums_[slot] > 0; }
  void drop(std::size_t slot) { sums_[slot] = 0; }

  // Calls visit(slot, sum) for the positive sums of at least `least`, and clears the row.
  template <class Visit>
  void drain(double least, Visit visit) {
    least = std::max(least, std::numeric_limits<double>::denorm_min());
    const auto take = [&](std::uint32_t slot) {
      const double sum = std::exchange(sums_[slot], 0);
      if (sum >= least) visit(slot, sum);
    };
    for (std::uint32_t slot = first_; sweep_ && slot < last_; ++slot) take(slot);
    for (std::size_t i = 0; i < count_; ++i) take(touched_[i]);
    count_ = 0;
  }

 private:
  Buffer<double> sums_;
  Buffer<std::uint32_t> touched_;
  std::size_t count_ = 0;
  bool sweep_ = false;
  std::uint32_t first_ = 0;
  std::uint32_t last_ = 0;
};

}  // namespace tiekit
