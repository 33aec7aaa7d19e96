#include "summarize/chains.hpp"

#include <cmath>
#include <vector>

#include "core/exact_sum.hpp"
#include "core/parallel.hpp"

namespace tiekit {
namespace {

struct Sums {
  EdgeId chains = 0;
  ExactSum logs;

  Sums& operator+=(const Sums& other) {
    chains += other.chains;
    logs += other.logs;
    return *this;
  }
};

struct Tally {
  explicit Tally(NodeId n) : sums(n + 1), count(n, 0) {}
  std::vector<Sums> sums;
  Buffer<EdgeId> count;
  Buffer<NodeId> reached;
  EdgeId types = 0;
};

}  // namespace

std::tuple<Buffer<double>, Buffer<double>, EdgeId> chain_sums(
    NodeId num_nodes, std::span<const NodePair> received, std::span<const EdgeId> begins,
    std::span<const EdgeId> ends, std::span<const NodeId> passed_to, Context& ctx) {
  const EdgeId rows = std::ssize(received);
  const auto starts_arc = [&](EdgeId row) {
    return row == 0 || row == rows || received[row].source != received[row - 1].source ||
           received[row].target != received[row - 1].target;
  };
  PerWorker<Tally> tallies(ctx);
  ctx.expect(rows);
  parallel_ranges(ctx, rows, 1024, [&](EdgeId first, EdgeId last, int worker) {
    Tally& tally = tallies.get(worker, num_nodes);
    for (EdgeId head = first; head < last; ++head) {
      if (!starts_arc(head)) continue;
      const auto [b, a] = received[head];
      for (EdgeId row = head; row == head || !starts_arc(row); ++row) {
        ctx.checkpoint();
        for (const NodeId c : passed_to.subspan(begins[row], ends[row] - begins[row])) {
          if (c != a && tally.count[c]++ == 0) tally.reached.push_back(c);
        }
      }
      for (const NodeId c : tally.reached) {
        Sums type{std::exchange(tally.count[c], 0), {}};
        const auto count = static_cast<double>(type.chains);
        if (type.chains > 1) type.logs.add(count * std::log2(count));
        for (const NodeId holder : {a, b, c, num_nodes}) tally.sums[holder] += type;
      }
      tally.types += std::ssize(tally.reached);
      tally.reached.clear();
    }
    ctx.advance(last - first);
  });
  std::vector<Sums> sums(num_nodes + 1);
  EdgeId types = 0;
  tallies.for_each([&](const Tally& tally) {
    for (NodeId v = 0; v <= num_nodes; ++v) sums[v] += tally.sums[v];
    types += tally.types;
  });
  Buffer<double> chains;
  Buffer<double> logs;
  for (const Sums& sum : sums) {
    chains.push_back(static_cast<double>(sum.chains));
    logs.push_back(sum.logs.value());
  }
  return {std::move(chains), std::move(logs), types};
}

}  // namespace tiekit
