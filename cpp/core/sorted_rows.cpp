#include "core/sorted_rows.hpp"

namespace tiekit {

std::tuple<Csr, RowCensus, Buffer<EdgeId>, Buffer<EdgeId>, Buffer<EdgeId>> index_sorted_rows(
    NodeId num_nodes, std::span<const NodePair> rows, bool directed, Context& ctx) {
  // Each part is a run of the rows, with a cursor of its own at every node. A node is a target
  // before it is a source, so taking the rows in order leaves its arcs sorted.
  const EdgeId count = std::ssize(rows);
  const EdgeId affordable = count / (4 * EdgeId{num_nodes} + kGrain) + 1;
  const EdgeId parts = std::min<EdgeId>(ctx.threads(), affordable);
  std::vector<Buffer<EdgeId>> cursors(parts);
  const auto for_each_arc = [&](auto visit) {
    parallel_tasks(ctx, parts, [&](std::int64_t part, int /*worker*/) {
      cursors[part].resize(num_nodes, 0);
      EdgeId* const cursor = cursors[part].data();
      for (EdgeId row = count * part / parts, last = count * (part + 1) / parts; row < last;) {
        ctx.checkpoint();
        const NodeId u = rows[row].source;
        EdgeId at = cursor[u];
        for (; row < last && rows[row].source == u; ++row) {
          const NodeId v = rows[row].target;
          visit(at++, v, row);
          if (!directed) visit(cursor[v]++, u, row);
        }
        cursor[u] = at;
      }
    });
  };
  for_each_arc([](EdgeId, NodeId, EdgeId) {});
  Buffer<EdgeId> offsets(num_nodes + 1);
  EdgeId total = 0;
  for (NodeId v = 0; v < num_nodes; ++v) {
    offsets[v] = total;
    for (Buffer<EdgeId>& cursor : cursors) {
      const EdgeId arcs = std::exchange(cursor[v], total);
      total += arcs;
    }
  }
  offsets[num_nodes] = total;
  Buffer<NodeId> targets(total);
  Buffer<EdgeId> edge_of_arc(total);
  for_each_arc([&](EdgeId arc, NodeId target, EdgeId row) {
    targets[arc] = target;
    edge_of_arc[arc] = row;
  });
  return {Csr(std::move(offsets), std::move(targets), {}, directed), RowCensus{},
          std::move(edge_of_arc), Buffer<EdgeId>{}, Buffer<EdgeId>{}};
}

}  // namespace tiekit
