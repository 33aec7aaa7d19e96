#include "links/pair_flows.hpp"

#include "traversal/max_flow.hpp"

namespace tiekit {

Buffer<double> pair_flows(const Csr& g, std::span<const NodePair> pairs, Context& ctx) {
  const Dyads network = dyads_of(g, ctx);
  PerWorker<MaxFlow> flows(ctx);
  Buffer<double> values(pairs.size());
  ctx.expect(std::ssize(pairs));
  parallel_ranges(ctx, pairs.size(), 16, [&](std::size_t begin, std::size_t end, int worker) {
    MaxFlow& flow = flows.get(worker, network);
    for (std::size_t i = begin; i < end; ++i) {
      const auto [x, y] = pairs[i];
      values[i] = x == y ? 0 : flow.run(x, y, ctx);
    }
    ctx.advance(static_cast<std::int64_t>(end - begin));
  });
  return values;
}

}  // namespace tiekit
