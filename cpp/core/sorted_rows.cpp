#include "core/sorted_rows.hpp"

#include "core/filled.hpp"

namespace tiekit {

std::tuple<Csr, RowCensus, Buffer<EdgeId>> index_sorted_rows(NodeId num_nodes,
                                                             std::span<const NodePair> rows,
                                                             bool directed, bool numbered,
                                                             Context& ctx) {
  // A node's arcs are those of the rows that end at it, and then its own run of rows. Each part
  // takes whole runs, and has a cursor of its own at every node for the first kind.
  const EdgeId count = std::ssize(rows);
  // Undirected rows may instead all start at their higher end, and then a node's own run is first.
  const bool own_first = !directed && count > 0 && rows[0].source > rows[0].target;
  const EdgeId affordable = count / (4 * (EdgeId{num_nodes} + kGrain)) + 1;
  const EdgeId parts = std::min<EdgeId>(ctx.threads(), affordable);
  const auto part_begin = [&](EdgeId part) -> EdgeId {
    if (part == 0 || part == parts) return part == 0 ? 0 : count;
    const NodeId source = rows[count * part / parts].source;
    return std::ranges::lower_bound(rows, source, {}, &NodePair::source) - rows.begin();
  };
  std::vector<Buffer<NodeId>> cursors(parts);
  const auto for_each_row = [&](auto visit) {
    parallel_tasks(ctx, parts, [&](std::int64_t part, int /*worker*/) {
      cursors[part].resize(num_nodes, 0);
      NodeId* const cursor = cursors[part].data();
      for (EdgeId row = part_begin(part), last = part_begin(part + 1); row < last;) {
        ctx.checkpoint();
        for (const EdgeId stop = std::min(last, row + kGrain); row < stop; ++row) {
          const auto [u, v] = rows[row];
          visit(row, u, v, cursor[v]);
        }
      }
    });
  };
  // At first, where each node's run ends; then how far its arcs lie past its rows.
  Buffer<EdgeId> shift(num_nodes, 0);
  for_each_row([&](EdgeId row, NodeId u, NodeId /*v*/, NodeId& arrived) {
    shift[u] = row + 1;
    arrived += !directed;
  });
  Buffer<EdgeId> offsets(num_nodes + 1);
  EdgeId run_begin = 0;
  EdgeId arrivals = 0;
  for (NodeId v = 0; v < num_nodes; ++v) {
    offsets[v] = run_begin + arrivals;
    const EdgeId run_end = std::max(run_begin, shift[v]);
    const auto ahead = static_cast<NodeId>(own_first ? run_end - run_begin : 0);
    NodeId arrived = ahead;
    for (Buffer<NodeId>& cursor : cursors) {
      const NodeId own = std::exchange(cursor[v], arrived);
      arrived += own;
    }
    shift[v] = arrivals + (own_first ? 0 : arrived);
    arrivals += arrived - ahead;
    run_begin = run_end;
  }
  offsets[num_nodes] = count + arrivals;
  Buffer<NodeId> targets(offsets.back());
  Buffer<EdgeId> edge_of_arc(numbered ? offsets.back() : 0);
  touch_pages(targets, ctx);
  touch_pages(edge_of_arc, ctx);
  for_each_row([&](EdgeId row, NodeId u, NodeId v, NodeId& arrived) {
    const auto place = [&](EdgeId arc, NodeId target) {
      targets[arc] = target;
      if (numbered) edge_of_arc[arc] = row;
    };
    place(row + shift[u], v);
    if (!directed) place(offsets[v] + arrived++, u);
  });
  return {Csr(std::move(offsets), std::move(targets), {}, directed), RowCensus{},
          std::move(edge_of_arc)};
}

}  // namespace tiekit
