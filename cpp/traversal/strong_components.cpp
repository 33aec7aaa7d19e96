#include "traversal/strong_components.hpp"

#include "core/groups.hpp"

namespace tiekit {

Buffer<NodeId> strong_components_sinks_first(const Csr& g, Context& ctx) {
  struct Frame {
    const NodeId* next;
    const NodeId* last;
    NodeId place;
    NodeId low;
  };
  const NodeId n = g.num_nodes();
  // 0 until visited; then the place among the open nodes, from 1; at last n less the component,
  // which is above every place in use, so arcs into finished components need no test.
  Buffer<NodeId> mark(n, 0);
  Buffer<NodeId> open(n + 1);
  Buffer<Frame> frames(n);
  NodeId num_open = 0;
  NodeId finished = n;
  std::int64_t visits = 0;
  const auto visit = [&](NodeId v) {
    if (++visits % 4096 == 0) ctx.checkpoint();
    open[++num_open] = v;
    mark[v] = num_open;
    const auto row = g.neighbors(v);
    return Frame{row.data(), row.data() + row.size(), num_open, num_open};
  };
  for (NodeId root = 0; root < n; ++root) {
    if (mark[root] != 0) continue;
    NodeId depth = 0;
    Frame top = visit(root);
    while (true) {
      while (top.next != top.last) {
        // Most arcs lead to visited nodes, so try four at once, repeating the last at a row's end.
        const NodeId* const ahead = top.next;
        const std::ptrdiff_t left = top.last - ahead - 1;
        NodeId least = mark[ahead[0]];
        for (std::ptrdiff_t k = 1; k < 4; ++k)
          least = std::min(least, mark[ahead[std::min(k, left)]]);
        if (least != 0) {
          top.low = std::min(top.low, least);
          top.next += std::min<std::ptrdiff_t>(left + 1, 4);
          continue;
        }
        const NodeId w = *top.next++;
        if (mark[w] != 0) {
          top.low = std::min(top.low, mark[w]);
        } else {
          frames[depth++] = top;
          top = visit(w);
        }
      }
      if (top.low == top.place) {
        mark[open[num_open--]] = finished;
        while (num_open >= top.place) mark[open[num_open--]] = finished;
        --finished;
      }
      if (depth == 0) break;
      const NodeId low = top.low;
      top = frames[--depth];
      top.low = std::min(top.low, low);
    }
  }
  for (NodeId& component : mark) component = n - component;
  return mark;
}

Buffer<NodeId> strong_components(const Csr& g, Context& ctx) {
  Buffer<NodeId> component = strong_components_sinks_first(g, ctx);
  renumber_groups(component);
  return component;
}

}  // namespace tiekit
