#include "linalg/laplacian.hpp"

#include "core/build.hpp"
#include "traversal/heap.hpp"

namespace tiekit {
namespace {

struct Tie {
  NodeId node;
  double weight;
};

// New ties are only appended; repeats and eliminated neighbours are cleared out now and then.
class Mesh {
 public:
  explicit Mesh(const Csr& g)
      : rows_(g.num_nodes()),
        least_degree_(g.num_nodes()),
        slot_(g.num_nodes(), kNoNode),
        gone_(g.num_nodes(), 0),
        waiting_(g.num_nodes()) {
    for (NodeId v = 0; v < g.num_nodes(); ++v) {
      rows_[v].reserve(g.degree(v));
      for (EdgeId arc = g.begin(v); arc < g.end(v); ++arc) {
        if (g.value(arc) > 0) rows_[v].push_back({g.target(arc), g.value(arc)});
      }
      least_degree_[v] = static_cast<NodeId>(rows_[v].size());
      waiting_.offer(v, least_degree_[v]);
    }
  }

  // A node of least degree, or kNoNode if that degree is above the limit.
  NodeId sparsest(double limit) {
    while (waiting_.least_key() <= limit) {
      const double key = waiting_.least_key();
      const NodeId v = waiting_.pop();
      if (std::ssize(tidy(v)) <= static_cast<std::ptrdiff_t>(key)) return v;
      waiting_.offer(v, least_degree_[v]);
    }
    return kNoNode;
  }

  // Returns v's strength. Its row, which is tidy, stays as it is.
  double eliminate(NodeId v) {
    gone_[v] = 1;
    double strength = 0;
    for (const Tie& tie : rows_[v]) strength += tie.weight;
    for (const auto [u, weight] : rows_[v]) {
      for (const Tie& other : rows_[v]) {
        if (other.node != u) rows_[u].push_back({other.node, weight / strength * other.weight});
      }
      --least_degree_[u];
      if (std::ssize(rows_[u]) > EdgeId{4} * least_degree_[u] + 64) tidy(u);
      waiting_.offer(u, least_degree_[u]);
    }
    return strength;
  }

  std::span<const Tie> tidy(NodeId v) {
    std::vector<Tie>& row = rows_[v];
    NodeId size = 0;
    for (const Tie tie : row) {
      if (gone_[tie.node] != 0) continue;
      if (slot_[tie.node] == kNoNode) {
        row[slot_[tie.node] = size++] = tie;
      } else {
        row[slot_[tie.node]].weight += tie.weight;
      }
    }
    row.resize(size);
    for (const Tie& tie : row) slot_[tie.node] = kNoNode;
    least_degree_[v] = size;
    return row;
  }

  std::span<const Tie> row(NodeId v) const { return rows_[v]; }
  bool is_gone(NodeId v) const { return gone_[v] != 0; }

 private:
  std::vector<std::vector<Tie>> rows_;
  Buffer<NodeId> least_degree_;
  Buffer<NodeId> slot_;
  Buffer<std::uint8_t> gone_;
  NodeHeap waiting_;
};

}  // namespace

std::tuple<Buffer<NodeId>, Buffer<double>, Csr, Csr> eliminate_sparse_nodes(const Csr& g,
                                                                            Context& ctx) {
  // A node goes while that costs less than its row of the dense core. A small core goes whole.
  constexpr double kDenseAdvantage = 16;
  constexpr NodeId kSmallCore = 48;
  const NodeId n = g.num_nodes();
  Mesh mesh(g);
  Buffer<NodeId> order;
  Buffer<double> resistance;
  for (NodeId left = n; left > 0; --left) {
    ctx.checkpoint();
    const NodeId v = mesh.sparsest(left <= kSmallCore ? left : 8 + left / kDenseAdvantage);
    if (v == kNoNode) break;
    const double strength = mesh.eliminate(v);
    order.push_back(v);
    resistance.push_back(strength > 0 ? 1 / strength : 0);
  }
  const auto eliminated = static_cast<NodeId>(order.size());
  for (NodeId v = 0; v < n; ++v) {
    if (!mesh.is_gone(v)) order.push_back(v);
  }
  Buffer<NodeId> rank(n);
  for (NodeId i = 0; i < n; ++i) rank[order[i]] = i;

  Buffer<NodePair> arcs;
  Buffer<double> values;
  for (NodeId i = 0; i < eliminated; ++i) {
    for (const auto [u, weight] : mesh.row(order[i])) {
      arcs.push_back({i, rank[u]});
      values.push_back(weight * resistance[i]);
    }
  }
  Csr shares = build_csr(n, arcs, values, true, Combine::kSum, ctx);
  arcs.clear();
  values.clear();
  for (NodeId i = eliminated; i < n; ++i) {
    ctx.checkpoint();
    for (const auto [u, weight] : mesh.tidy(order[i])) {
      if (rank[u] < i) continue;
      arcs.push_back({i - eliminated, rank[u] - eliminated});
      values.push_back(weight);
    }
  }
  Csr core = build_csr(n - eliminated, arcs, values, false, Combine::kSum, ctx);
  return {std::move(order), std::move(resistance), std::move(shares), std::move(core)};
}

std::tuple<Buffer<double>, Buffer<double>> inverse_diagonal(std::span<const double> resistance,
                                                            const Csr& shares,
                                                            std::span<const double> core_inverse,
                                                            Context& ctx) {
  const NodeId n = shares.num_nodes();
  const auto eliminated = static_cast<NodeId>(resistance.size());
  const auto in_core = [&, size = EdgeId{n - eliminated}](NodeId u, NodeId v) {
    return core_inverse[(u - eliminated) * size + (v - eliminated)];
  };
  // The row sums are the potentials when a unit of current enters at every node.
  Buffer<double> current(n, 1);
  for (NodeId v = 0; v < eliminated; ++v) {
    for (EdgeId arc = shares.begin(v); arc < shares.end(v); ++arc) {
      current[shares.target(arc)] += shares.value(arc) * current[v];
    }
  }
  Buffer<double> diagonal(n);
  Buffer<double> potential(n, 0);
  for (NodeId v = eliminated; v < n; ++v) {
    ctx.checkpoint();
    diagonal[v] = in_core(v, v);
    for (NodeId u = eliminated; u < n; ++u) potential[v] += in_core(v, u) * current[u];
  }
  Buffer<double> entry(shares.num_arcs(), 0);
  for (NodeId v = eliminated - 1; v >= 0; --v) {
    ctx.checkpoint();
    diagonal[v] = resistance[v];
    potential[v] = resistance[v] * current[v];
    for (EdgeId a = shares.begin(v), last = shares.end(v); a < last; ++a) {
      const NodeId u = shares.target(a);
      entry[a] += shares.value(a) * diagonal[u];
      // v's later neighbours are all u's neighbours too.
      for (EdgeId b = a + 1, from_u = shares.begin(u); b < last; ++b) {
        const NodeId w = shares.target(b);
        while (u < eliminated && shares.target(from_u) != w) ++from_u;
        const double between = u < eliminated ? entry[from_u] : in_core(u, w);
        entry[a] += shares.value(b) * between;
        entry[b] += shares.value(a) * between;
      }
      diagonal[v] += shares.value(a) * entry[a];
      potential[v] += shares.value(a) * potential[u];
    }
  }
  return {std::move(diagonal), std::move(potential)};
}

Buffer<double> whole_inverse(std::span<const double> resistance, const Csr& shares,
                             std::span<const double> core_inverse, Context& ctx) {
  const EdgeId n = shares.num_nodes();
  const auto eliminated = static_cast<NodeId>(resistance.size());
  const EdgeId size = n - eliminated;
  Buffer<double> inverse(n * n);
  for (EdgeId i = 0; i < size; ++i) {
    ctx.checkpoint();
    std::ranges::copy(core_inverse.subspan(i * size, size),
                      &inverse[(eliminated + i) * n + eliminated]);
  }
  for (NodeId v = eliminated - 1; v >= 0; --v) {
    ctx.checkpoint();
    double* const row = &inverse[v * n];
    std::fill(row + v, row + n, 0);
    row[v] = resistance[v];
    for (EdgeId arc = shares.begin(v); arc < shares.end(v); ++arc) {
      const double* const later = &inverse[shares.target(arc) * n];
      const double share = shares.value(arc);
      for (EdgeId j = v + 1; j < n; ++j) row[j] += share * later[j];
    }
    for (EdgeId arc = shares.begin(v); arc < shares.end(v); ++arc) {
      row[v] += shares.value(arc) * row[shares.target(arc)];
    }
    for (EdgeId j = v + 1; j < n; ++j) inverse[j * n + v] = row[j];
  }
  return inverse;
}

}  // namespace tiekit
