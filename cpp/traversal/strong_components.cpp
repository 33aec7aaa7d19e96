#include "traversal/strong_components.hpp"

#include "core/filled.hpp"

namespace tiekit {
namespace {

bool has_long_rows(const Csr& g) { return g.num_arcs() / 24 > g.num_nodes(); }

// A node's mark is 0 until it is visited; then its place among the open nodes, from 1; at last n
// less its component, which is above every place in use, so arcs into finished components need no
// test. Gives the unvisited nodes their last marks, and returns how many components they make.
NodeId search(const Csr& g, std::span<NodeId> mark, bool last_first, Context& ctx) {
  struct Frame {
    const NodeId* next;
    const NodeId* last;
    NodeId place;
    NodeId low;
  };
  const NodeId n = g.num_nodes();
  const bool long_rows = has_long_rows(g);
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
  for (NodeId i = 0; i < n; ++i) {
    const NodeId root = last_first ? n - 1 - i : i;
    if (mark[root] != 0) continue;
    NodeId depth = 0;
    Frame top = visit(root);
    while (true) {
      while (top.next != top.last) {
        const NodeId w = *top.next++;
        // Along a long row the least mark seldom falls, and a branch waits for no earlier arc.
        if (long_rows && mark[w] >= top.low) continue;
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
  return n - finished;
}

// Zero only for nodes that no arc leads to. With long rows, finding them costs more than it saves.
Buffer<std::uint8_t> entered_nodes(const Csr& g, Context& ctx) {
  Buffer<std::uint8_t> entered(g.num_nodes(), has_long_rows(g));
  if (has_long_rows(g)) return entered;
  std::uint8_t* const flag = entered.data();
  for (EdgeId first = 0; first < g.num_arcs(); first += kGrain) {
    ctx.checkpoint();
    const auto targets = g.targets().subspan(first, std::min(kGrain, g.num_arcs() - first));
#pragma GCC unroll 4
    for (const NodeId v : targets) flag[v] = 1;
  }
  return entered;
}

bool arcs_mostly_rise(const Csr& g) {
  int lead = 0;
  for (std::int64_t v = 0; v < g.num_nodes(); v += 1 + g.num_nodes() / 64) {
    const auto row = g.neighbors(static_cast<NodeId>(v));
    if (!row.empty()) lead += (row.front() > v) - (row.back() < v);
  }
  return lead > 0;
}

}  // namespace

Buffer<NodeId> strong_components_sinks_first(const Csr& g, Context& ctx) {
  const NodeId n = g.num_nodes();
  Buffer<NodeId> mark = filled<NodeId>(n, 0, ctx);
  search(g, mark, false, ctx);
  for (NodeId& component : mark) component = n - component;
  return mark;
}

Buffer<NodeId> strong_components(const Csr& g, Context& ctx) {
  const NodeId n = g.num_nodes();
  // A node with no arc in, or none out, is alone. Real networks have many, and the search pays far
  // more for a node than this pass does.
  const Buffer<std::uint8_t> entered = entered_nodes(g, ctx);
  Buffer<NodeId> mark(n);
  constexpr NodeId kAlone = kMaxNodes + 1;
  parallel_for(ctx, n, [&](NodeId v) { mark[v] = entered[v] * g.degree(v) == 0 ? kAlone : 0; });
  // Where the nodes are numbered by age, starting downstream keeps the search shallow.
  Buffer<NodeId> number(search(g, mark, arcs_mostly_rise(g), ctx), kNoNode);
  NodeId count = 0;
  for (NodeId& own : mark) {
    if (own == kAlone) {
      own = count++;
      continue;
    }
    if (number[n - own] == kNoNode) number[n - own] = count++;
    own = number[n - own];
  }
  return mark;
}

}  // namespace tiekit
