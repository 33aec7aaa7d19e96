#include "io/metis.hpp"

#include <cmath>
#include <numeric>
#include <optional>

#include "core/parallel.hpp"
#include "io/words.hpp"

namespace tiekit::io {
namespace {

struct Edge {
  NodeId low;
  NodeId high;
  double weight;

  auto operator<=>(const Edge&) const = default;
};

// Sorts by one end, and otherwise keeps the order.
Buffer<Edge> by_end(const Buffer<Edge>& edges, NodeId Edge::* end, NodeId n, Context& ctx) {
  const auto for_edges = [&](auto visit) {
    for (std::int64_t i = 0; i < std::ssize(edges); ++i) {
      if (i % kGrain == 0) ctx.checkpoint();
      visit(edges[i]);
    }
  };
  std::vector<std::int64_t> next(n + 1, 0);
  for_edges([&](const Edge& edge) { ++next[edge.*end + 1]; });
  std::partial_sum(next.begin(), next.end(), next.begin());
  Buffer<Edge> sorted(edges.size());
  for_edges([&](const Edge& edge) { sorted[next[edge.*end]++] = edge; });
  return sorted;
}

// Takes the edges as their lower and their higher ends list them, in the order of the file.
// Returns the first node, with its neighbour, that is not listed back.
std::optional<NodePair> one_sided(Buffer<Edge> up, Buffer<Edge> down, NodeId n, Context& ctx) {
  down = by_end(down, &Edge::low, n, ctx);
  // Most files list each node's neighbours in order.
  if (up == down) return {};
  up = by_end(by_end(up, &Edge::high, n, ctx), &Edge::low, n, ctx);
  if (up == down) return {};
  // A repeated edge may have its weights in another order.
  for (Buffer<Edge>* edges : {&up, &down}) {
    for (auto first = edges->begin(), last = first; first != edges->end(); first = last) {
      ctx.checkpoint();
      last = std::find_if(first, edges->end(), [&](Edge edge) { return edge.low != first->low; });
      std::sort(first, last);
    }
  }
  const auto [a, b] = std::ranges::mismatch(up, down);
  if (b == down.end()) return a == up.end() ? std::optional<NodePair>() : NodePair{a->low, a->high};
  const bool is_up = a != up.end() && std::tie(a->low, a->high) <= std::tie(b->low, b->high);
  return is_up ? NodePair{a->low, a->high} : NodePair{b->high, b->low};
}

}  // namespace

std::tuple<Buffer<NodePair>, Buffer<double>, std::int64_t, Fault> metis_edges(
    Bytes text, Offset start, NodeId n, std::int64_t lead, bool weighted, Context& ctx) {
  const auto [begins, ends, first, counts] = split_words(text, start, ' ', ctx);
  const auto [values, spellings, found] = parse_numbers(text, begins, ends, ctx);
  const Cells words{text, begins, ends};
  Buffer<std::int64_t> lines;
  lines.reserve(counts.size());
  for (std::int64_t i = 0; i < std::ssize(counts); ++i) {
    const Offset at = counts[i] > 0 ? begins[first[i]] : 0;
    if (at == 0 || text[at] != '%' || text[at - 1] == '"') lines.push_back(i);
  }
  while (!lines.empty() && counts[lines.back()] == 0) lines.pop_back();
  if (std::ssize(lines) > n)
    return {{}, {}, 0, {"the header declares only {n:,} nodes", lines[n], ""}};

  Buffer<NodePair> pairs;
  Buffer<double> weights;
  Buffer<Edge> up;
  Buffer<Edge> down;
  const std::int64_t step = weighted ? 2 : 1;
  std::int64_t listed = 0;
  pairs.reserve(values.size() / (2 * step));
  for (Buffer<Edge>* edges : {&up, &down}) edges->reserve(pairs.capacity());
  for (NodeId u = 0; u < std::ssize(lines); ++u) {
    const std::int64_t line = lines[u];
    if ((counts[line] - lead) % step != 0)
      return {{}, {}, 0, {"a neighbour has no weight", line, ""}};
    for (std::int64_t i = first[line] + lead; i < first[line] + counts[line]; i += step) {
      if (++listed % kGrain == 0) ctx.checkpoint();
      const bool is_node = values[i] >= 1 && values[i] <= n;
      if (!is_node || static_cast<Spelling>(spellings[i]) == Spelling::kReal) {
        return {{}, {}, 0, {"{word} is not a node; the file declares 1 to {n:,}", line, words[i]}};
      }
      const NodeId v = static_cast<NodeId>(values[i]) - 1;
      const double weight = weighted ? values[i + 1] : 0;
      if (!std::isfinite(weight))
        return {{}, {}, 0, {"{word} is not a number", line, words[i + 1]}};
      if (u <= v) pairs.push_back({u, v});
      if (u <= v && weighted) weights.push_back(weight);
      if (u != v) (u < v ? up : down).push_back({std::min(u, v), std::max(u, v), weight});
    }
  }
  Fault fault;
  if (const auto arc = one_sided(std::move(up), std::move(down), n, ctx)) {
    const auto [u, v] = *arc;
    fault = {"node " + std::to_string(u + 1) + " lists " + std::to_string(v + 1) +
                 ", which does not list it back" + (weighted ? " with the same weight" : ""),
             lines[u], ""};
  }
  return {std::move(pairs), std::move(weights), listed, std::move(fault)};
}

}  // namespace tiekit::io
