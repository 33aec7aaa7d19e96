#include "core/rows.hpp"

#include "core/sorted_arcs.hpp"
#include "core/sorted_rows.hpp"

namespace tiekit {
namespace {

template <class Payload>
RowCensus take_census(SortedArcs<Payload>& sorted, Context& ctx) {
  return parallel_sum(ctx, sorted.num_buckets(), [&](std::int64_t b) {
    RowCensus census;
    const auto arcs = sorted.bucket(b);
    for (std::size_t first = 0, last = 0; first < arcs.size(); first = last) {
      std::size_t backward = arcs[first].backward();
      for (++last; last < arcs.size() && arcs[last].same_ends(arcs[first]); ++last) {
        backward += arcs[last].backward();
      }
      const std::size_t rows = last - first;
      if (arcs[first].source() == arcs[first].target) {
        ++census.loops;
        census.loop_rows += static_cast<EdgeId>(rows);
      } else if (rows > 1 && arcs[first].source() < arcs[first].target) {
        census.mirrored += backward > 0 && backward < rows;
        census.balanced += 2 * backward == rows;
      }
    }
    return census;
  });
}

// Whether index_sorted_rows can take the rows, as it can those of many files, and would gain.
bool need_no_sort(NodeId num_nodes, std::span<const NodePair> rows, bool directed) {
  // It does more at each node than the sort, and its scattered writes must stay in the cache.
  constexpr EdgeId kMostRows = 1 << 21;
  if (rows.empty() || std::ssize(rows) < num_nodes / 2 || std::ssize(rows) > kMostRows)
    return false;
  const bool rising = rows[0].source < rows[0].target;
  std::int64_t previous = -1;
  for (const auto [u, v] : rows) {
    const std::int64_t key = std::int64_t{u} << 32 | v;
    if (std::min(u, v) < 0 || std::max(u, v) >= num_nodes) return false;
    if (u == v || key <= previous) return false;
    if (!directed && (u < v) != rising) return false;
    previous = key;
  }
  return true;
}

}  // namespace

RowCensus& RowCensus::operator+=(const RowCensus& other) {
  loops += other.loops;
  loop_rows += other.loop_rows;
  mirrored += other.mirrored;
  balanced += other.balanced;
  return *this;
}

std::tuple<Csr, RowCensus> build_from_rows(NodeId num_nodes, std::span<const NodePair> rows,
                                           bool directed, Context& ctx) {
  if (need_no_sort(num_nodes, rows, directed)) {
    auto [csr, census, unnumbered] = index_sorted_rows(num_nodes, rows, directed, false, ctx);
    return {std::move(csr), census};
  }
  auto sorted = sort_rows(num_nodes, rows, directed, [](EdgeId) { return NoPayload{}; }, ctx);
  auto [offsets, targets] = sorted.compress([](EdgeId, const auto&, bool) {}, ctx);
  return {Csr(std::move(offsets), std::move(targets), {}, directed), take_census(sorted, ctx)};
}

std::tuple<Csr, RowCensus, Buffer<EdgeId>, Buffer<EdgeId>, Buffer<EdgeId>> index_rows(
    NodeId num_nodes, std::span<const NodePair> rows, bool directed, Context& ctx) {
  if (need_no_sort(num_nodes, rows, directed)) {
    auto [csr, census, edge_of_arc] = index_sorted_rows(num_nodes, rows, directed, true, ctx);
    return {std::move(csr), census, std::move(edge_of_arc), Buffer<EdgeId>(), Buffer<EdgeId>()};
  }
  auto sorted = sort_rows(num_nodes, rows, directed, [](EdgeId row) { return row; }, ctx);
  const bool repeats = sorted.num_distinct() < sorted.size();
  // Both hold first rows until the edges are numbered.
  Buffer<EdgeId> edge_of_arc(sorted.num_distinct());
  Buffer<EdgeId> edge_of_row(repeats ? rows.size() : 0);
  touch_pages(edge_of_row, ctx);
  auto [offsets, targets] = sorted.compress(
      [&](EdgeId at, const Arc<EdgeId>& arc, bool is_first) {
        if (is_first) edge_of_arc[at] = arc.payload;
        if (repeats && !arc.backward()) edge_of_row[arc.payload] = edge_of_arc[at];
      },
      ctx);
  Buffer<EdgeId> first_row;
  if (repeats) {
    for (EdgeId row = 0; row < std::ssize(rows); ++row) {
      if (row % kGrain == 0) ctx.checkpoint();
      if (edge_of_row[row] == row) {
        edge_of_row[row] = std::ssize(first_row);
        first_row.push_back(row);
      } else {
        edge_of_row[row] = edge_of_row[edge_of_row[row]];
      }
    }
    parallel_for(ctx, sorted.num_distinct(),
                 [&](EdgeId arc) { edge_of_arc[arc] = edge_of_row[edge_of_arc[arc]]; });
  }
  return {Csr(std::move(offsets), std::move(targets), {}, directed), take_census(sorted, ctx),
          std::move(edge_of_arc), std::move(edge_of_row), std::move(first_row)};
}

Buffer<double> combine_rows(std::span<const double> values, std::span<const EdgeId> edge_of_row,
                            EdgeId num_edges, Combine how, Context& ctx) {
  Buffer<double> result(num_edges, how == Combine::kMin ? kInfinity : 0.0);
  for (EdgeId row = 0; row < std::ssize(values); ++row) {
    if (row % kGrain == 0) ctx.checkpoint();
    double& total = result[edge_of_row[row]];
    total = combined(how, total, values[row]);
  }
  return result;
}

Csr with_edge_values(const Csr& g, std::span<const double> values,
                     std::span<const EdgeId> edge_of_arc, Context& ctx) {
  Buffer<double> along(g.num_arcs());
  parallel_for(ctx, g.num_arcs(), [&](EdgeId arc) { along[arc] = values[edge_of_arc[arc]]; });
  return g.with_values(std::move(along));
}

}  // namespace tiekit
