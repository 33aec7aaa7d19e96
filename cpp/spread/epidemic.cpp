#include "spread/epidemic.hpp"

#include <array>

#include "core/filled.hpp"
#include "core/random.hpp"
#include "core/trials.hpp"
#include "spread/tally.hpp"
#include "traversal/heap.hpp"

namespace tiekit {
namespace {

enum State : std::uint8_t { kSusceptible, kExposed, kInfectious, kRecovered };
using Counts = std::array<std::int64_t, 4>;

struct Infection {
  NodeId infector;
  NodeId node;
  double time;
  double onset;
  double recovery;
};

class Simulator {
 public:
  // `incoming` is g's transpose, and is used only if the disease reinfects.
  Simulator(const Csr& g, const Csr& incoming, const Disease& disease,
            std::span<const NodeId> immune, Context& ctx)
      : g_(g),
        incoming_(incoming),
        disease_(disease),
        num_immune_(std::ssize(immune)),
        due_(filled(g.num_nodes(), kInfinity, ctx)),
        recovery_(filled(g.num_nodes(), 0.0, ctx)),
        infector_(g.num_nodes()),
        state_(g.num_nodes(), kSusceptible),
        was_infected_(g.num_nodes(), 0),
        infections_(g.num_nodes()),
        progress_(g.num_nodes()) {
    for (const NodeId v : immune) due_[v] = kNever;
  }

  // Calls on_infection(Infection) for each, and on_counts(time, Counts) once all that happens at a
  // time has happened.
  template <class OnInfection, class OnCounts>
  void run(std::span<const NodeId> seeds, Random random, OnInfection on_infection,
           OnCounts on_counts, Context& ctx) {
    reset();
    for (const NodeId v : seeds) schedule(kNoNode, v, 0);
    double now = 0;
    while (true) {
      const double next = std::min(infections_.least_key(), progress_.least_key());
      if (next > now) on_counts(now, counts_);
      if (next > disease_.horizon || next == kInfinity) return;
      now = next;
      if (progress_.least_key() == now) {
        advance(progress_.pop());
      } else {
        const NodeId v = infections_.pop();
        pacer_.spend(g_.degree(v) + 16, ctx);
        on_infection(infect(v, now, random));
      }
    }
  }

  std::span<const NodeId> ever_infected() const { return infected_; }

 private:
  // As a due time, it is earlier than any infection could come.
  static constexpr double kNever = -kInfinity;

  void reset() {
    for (const NodeId v : infected_) {
      due_[v] = kInfinity;
      recovery_[v] = 0;
      state_[v] = kSusceptible;
      was_infected_[v] = 0;
    }
    // Nothing is scheduled past the horizon, so no infection is left pending.
    infected_.clear();
    progress_.clear();
    counts_ = {g_.num_nodes() - num_immune_, 0, 0, num_immune_};
  }

  double rounded(double wait) const {
    return disease_.discrete ? std::max(1.0, std::ceil(wait)) : wait;
  }

  double period(double rate, Random& random) const {
    return rate > 0 ? rounded(random.exponential() / rate) : kInfinity;
  }

  void move(NodeId v, State to) {
    --counts_[std::exchange(state_[v], to)];
    ++counts_[to];
  }

  void advance(NodeId v) {
    if (state_[v] == kExposed) {
      move(v, kInfectious);
      progress_.offer(v, recovery_[v]);
    } else {
      move(v, disease_.reinfects ? kSusceptible : kRecovered);
    }
  }

  void schedule(NodeId infector, NodeId v, double time) {
    due_[v] = time;
    infector_[v] = infector;
    infections_.offer(v, time);
  }

  // Draws the first contact from u to v after `start`, and keeps it if it comes by `end`.
  void try_contact(NodeId u, NodeId v, double weight, double start, double end, Random& random) {
    const double rate = disease_.transmission * weight;
    const double draw = random.uniform();
    // The wait is at least draw / rate, which rules out most arcs without a logarithm.
    if (!(draw < rate * (std::min(end, due_[v]) - start))) return;
    const double time = start + rounded(-std::log(1 - draw) / rate);
    if (time <= end && time < due_[v]) schedule(u, v, time);
  }

  Infection infect(NodeId u, double now, Random& random) {
    const NodeId infector = infector_[u];
    const bool waits = disease_.latent && infector != kNoNode;
    const double onset = waits ? now + period(disease_.onset, random) : now;
    const double recovery = onset + period(disease_.recovery, random);
    if (std::exchange(was_infected_[u], 1) == 0) infected_.push_back(u);
    move(u, waits ? kExposed : kInfectious);
    progress_.offer(u, waits ? onset : recovery);
    recovery_[u] = recovery;
    due_[u] = disease_.reinfects ? kInfinity : kNever;

    const double end = std::min(recovery, disease_.horizon);
    for (EdgeId arc = g_.begin(u), last = g_.end(u); arc < last; ++arc) {
      const NodeId v = g_.target(arc);
      const double start = disease_.reinfects ? std::max(onset, recovery_[v]) : onset;
      try_contact(u, v, g_.value(arc), start, end, random);
    }
    if (disease_.reinfects) {
      // Contacts have no memory, so those that will find u recovered are drawn afresh.
      for (EdgeId arc = incoming_.begin(u); arc < incoming_.end(u); ++arc) {
        const NodeId v = incoming_.target(arc);
        try_contact(v, u, incoming_.value(arc), recovery, std::min(recovery_[v], disease_.horizon),
                    random);
      }
    }
    return {infector, u, now, onset, recovery};
  }

  const Csr& g_;
  const Csr& incoming_;
  Disease disease_;
  std::int64_t num_immune_;
  Buffer<double> due_;       // The earliest pending infection.
  Buffer<double> recovery_;  // When the latest infection ends or ended.
  Buffer<NodeId> infector_;
  Buffer<State> state_;
  Buffer<std::uint8_t> was_infected_;
  Buffer<NodeId> infected_;
  NodeHeap infections_;
  NodeHeap progress_;  // Onsets and recoveries.
  Counts counts_{};
  Pacer pacer_;
};

// The sums over trials, kept as changes so that a short trial costs little on a long time axis.
class Curves {
 public:
  explicit Curves(double step) : step_(step) {}

  void record(double time, const Counts& counts) {
    constexpr double kMostPoints = 1e6;
    const double point = std::ceil(time / step_);
    if (point > kMostPoints) {
      throw std::invalid_argument(
          "the epidemic lasts over a million steps; give a larger step= or a horizon=");
    }
    if (point != point_) flush();
    point_ = point;
    latest_ = counts;
  }

  void end_trial() {
    flush();
    point_ = 0;
    latest_ = written_ = {};
  }

  Buffer<std::int64_t>& changes() { return changes_; }

 private:
  void flush() {
    constexpr std::int64_t kLow = 0xffffffff;
    std::size_t at = static_cast<std::size_t>(point_) * 12;
    if (changes_.size() < at + 12) changes_.resize(at + 12, 0);
    for (std::size_t state = 0; state < latest_.size(); ++state) {
      const std::int64_t now = latest_[state];
      const std::int64_t before = std::exchange(written_[state], now);
      changes_[at++] += now - before;
      changes_[at++] += (now * now & kLow) - (before * before & kLow);
      changes_[at++] += (now * now >> 32) - (before * before >> 32);
    }
  }

  double step_;
  double point_ = 0;
  Counts latest_{};
  Counts written_{};
  Buffer<std::int64_t> changes_;
};

Csr incoming_if_needed(const Csr& g, const Disease& disease, Context& ctx) {
  return disease.reinfects ? g.transposed(ctx) : g;
}

}  // namespace

std::tuple<Buffer<std::int64_t>, Buffer<std::int64_t>, Buffer<double>, Buffer<double>,
           Buffer<std::int32_t>, Buffer<std::int64_t>>
epidemic_trials(const Csr& g, const Disease& disease, std::span<const NodeId> seeds,
                std::span<const NodeId> immune, double step, std::uint64_t seed, std::int64_t first,
                std::int64_t last, Context& ctx) {
  const Csr incoming = incoming_if_needed(g, disease, ctx);
  PerWorker<Simulator> simulators(ctx);
  PerWorker<Curves> all_curves(ctx);
  PerWorker<Buffer<std::int32_t>> tallies(ctx);
  Buffer<std::int64_t> sizes(last - first);
  Buffer<std::int64_t> peaks(last - first);
  Buffer<double> peak_times(last - first);
  Buffer<double> durations(last - first);
  ctx.expect(last - first);
  parallel_trials(ctx, first, last, [&](std::int64_t trial, int worker) {
    Simulator& simulator = simulators.get(worker, g, incoming, disease, immune, ctx);
    Curves& curves = all_curves.get(worker, step);
    std::int64_t peak = 0;
    double peak_time = 0;
    double duration = 0;
    const auto on_counts = [&](double time, const Counts& counts) {
      curves.record(time, counts);
      if (counts[kInfectious] > peak) {
        peak = counts[kInfectious];
        peak_time = time;
      }
      const bool goes_on = counts[kExposed] + counts[kInfectious] > 0;
      duration = goes_on && disease.horizon < kInfinity ? disease.horizon : time;
    };
    simulator.run(seeds, Random(seed, trial), [](const Infection&) {}, on_counts, ctx);
    curves.end_trial();
    Buffer<std::int32_t>& tally = tallies.get(worker, g.num_nodes(), 0);
    for (const NodeId v : simulator.ever_infected()) ++tally[v];
    sizes[trial - first] = std::ssize(simulator.ever_infected());
    peaks[trial - first] = peak;
    peak_times[trial - first] = peak_time;
    durations[trial - first] = duration;
  });
  Buffer<std::int32_t> times_infected(g.num_nodes(), 0);
  tallies.for_each([&](Buffer<std::int32_t>& tally) { add_tally(times_infected, tally); });
  Buffer<std::int64_t> changes;
  all_curves.for_each([&](Curves& curves) { add_tally(changes, curves.changes()); });
  return {std::move(sizes),     std::move(peaks),          std::move(peak_times),
          std::move(durations), std::move(times_infected), std::move(changes)};
}

std::tuple<Buffer<NodePair>, Buffer<double>> outbreak(const Csr& g, const Disease& disease,
                                                      std::span<const NodeId> seeds,
                                                      std::span<const NodeId> immune,
                                                      std::uint64_t seed, Context& ctx) {
  Buffer<NodePair> who;
  Buffer<double> when;
  const auto log = [&](const Infection& infection) {
    who.push_back({infection.infector, infection.node});
    when.insert(when.end(), {infection.time, infection.onset, infection.recovery});
  };
  Simulator(g, incoming_if_needed(g, disease, ctx), disease, immune, ctx)
      .run(seeds, Random(seed, 0), log, [](double, const Counts&) {}, ctx);
  return {std::move(who), std::move(when)};
}

}  // namespace tiekit
