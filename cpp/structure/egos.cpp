#include "structure/egos.hpp"

#include <cmath>
#include <numeric>

#include "core/simd.hpp"
#include "core/union_find.hpp"
#include "structure/bits.hpp"
#include "structure/census.hpp"
#include "structure/oriented.hpp"

namespace tiekit {
namespace {

// Unsorted adjacency lists, rebuilt for each ego in the same memory.
class Rows {
 public:
  void build(NodeId size, std::span<const NodePair> arcs, bool reversed) {
    offsets_.assign(size + 2, 0);
    for (const auto [i, j] : arcs) ++offsets_[(reversed ? j : i) + 2];
    std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
    targets_.resize(arcs.size());
    for (const auto [i, j] : arcs) targets_[offsets_[(reversed ? j : i) + 1]++] = reversed ? i : j;
  }
  std::span<const NodeId> operator[](NodeId i) const {
    return {targets_.data() + offsets_[i], targets_.data() + offsets_[i + 1]};
  }

 private:
  std::vector<EdgeId> offsets_;
  Buffer<NodeId> targets_;
};

struct PathCounts {
  void reset(NodeId size) {
    for (const NodeId v : reached) hops[v] = -1;
    reached.clear();
    hops.resize(size, -1);
    paths.resize(size);
  }
  void add_start(NodeId v, NodeId distance, double count = 1) {
    hops[v] = distance;
    paths[v] = count;
    reached.push_back(v);
  }
  void run(const Rows& rows, NodeId max_hops) {
    for (std::size_t at = 0; at < reached.size() && hops[reached[at]] < max_hops; ++at) {
      const NodeId v = reached[at];
      for (const NodeId w : rows[v]) {
        if (hops[w] < 0) add_start(w, hops[v] + 1, 0);
        paths[w] += hops[w] > hops[v] ? paths[v] : 0;
      }
    }
  }

  std::vector<NodeId> hops;  // -1 if not reached.
  std::vector<double> paths;
  std::vector<NodeId> reached;
};

// The arcs among one ego's neighbours, which are numbered by their places in its row.
class EgoNetwork {
 public:
  void start(std::span<const double> ties, Tie wanted) {
    tie_.clear();
    for (const double value : ties) {
      const int tie = static_cast<int>(value);
      tie_.push_back((tie & wanted) != 0 ? tie : 0);
    }
    arcs_.clear();
  }
  bool is_alter(NodeId i) const { return tie_[i] != 0; }
  void add_arc(NodeId i, NodeId j) { arcs_.push_back({i, j}); }
  std::int64_t num_alters() const { return size() - std::ranges::count(tie_, 0); }
  std::int64_t num_arcs() const { return std::ssize(arcs_); }

  // Over ordered pairs of alters.
  double betweenness(bool directed, Context& ctx) {
    rows_.build(size(), arcs_, false);
    if (directed) return by_searches(ctx);
    // Undirected, every shortest path through the ego has two steps.
    double steps = 0;
    for (const NodePair arc : arcs_) steps += static_cast<double>(rows_[arc.target].size());
    const int words = size() / kWordBits + 1;
    pairs_.assign(size(), 0);
    if (4 * steps <= static_cast<double>(size()) * size() * (words + 1)) {
      count_by_lists(ctx);
    } else {
      with_simd([&]<SimdLevel>() TIEKIT_INLINE { count_by_bits(words, ctx); });
    }
    double sum = 0;
    for (NodeId others = 0; others < size(); ++others) {
      sum += static_cast<double>(pairs_[others]) / (others + 1);
    }
    return sum;
  }

 private:
  NodeId size() const { return static_cast<NodeId>(tie_.size()); }

  void count_by_lists(Context& ctx) {
    constexpr NodeId kBarred = std::numeric_limits<NodeId>::min();
    paths_.assign(size(), 0);
    met_.resize(size() + 1);
    for (NodeId a = 0; a < size(); ++a) {
      if (a % 64 == 63) ctx.checkpoint();
      paths_[a] = kBarred;
      for (const NodeId b : rows_[a]) paths_[b] = kBarred;
      NodeId* last = met_.data();
      for (const NodeId between : rows_[a]) {
        for (const NodeId b : rows_[between]) {
          *last = b;
          last += paths_[b]++ == 0;
        }
      }
      for (const NodeId b : std::span(met_.data(), last)) ++pairs_[std::exchange(paths_[b], 0)];
      pairs_[0] += size() - 1 - std::ssize(rows_[a]) - (last - met_.data());
      paths_[a] = 0;
      for (const NodeId b : rows_[a]) paths_[b] = 0;
    }
  }

  TIEKIT_INLINE void count_by_bits(int words, Context& ctx) {
    bits_.assign((tie_.size() + 1) * words, 0);
    const auto row = [&](NodeId i) { return bits_.data() + std::ptrdiff_t{i} * words; };
    Word* const earlier = row(size());
    for (const auto [i, j] : arcs_) set_bit(row(i), j);
    for (NodeId a = 0; a < size(); set_bit(earlier, a++)) {
      if (a % 64 == 63) ctx.checkpoint();
      for (int w = 0; w <= a / kWordBits; ++w) {
        const Word apart = earlier[w] & ~row(a)[w];
        for_each_bit(&apart, 1, [&](NodeId bit) TIEKIT_INLINE {
          pairs_[count_common(row(a), row(w * kWordBits + bit), words)] += 2;
        });
      }
    }
  }

  // Compares each pair's shortest paths through the ego with those that avoid it.
  double by_searches(Context& ctx) {
    const auto search_from_ego = [&](PathCounts& search, const Rows& rows, Tie first_step) {
      search.reset(size());
      for (NodeId i = 0; i < size(); ++i) {
        if ((tie_[i] & first_step) != 0) search.add_start(i, 1);
      }
      search.run(rows, kMaxNodes);
    };
    reversed_rows_.build(size(), arcs_, true);
    search_from_ego(to_ego_, reversed_rows_, kInward);
    search_from_ego(from_ego_, rows_, kOutward);
    if (from_ego_.reached.empty()) return 0;
    const NodeId farthest = from_ego_.hops[from_ego_.reached.back()];
    double sum = 0;
    for (const NodeId a : to_ego_.reached) {
      ctx.checkpoint();
      around_.reset(size());
      around_.add_start(a, 0);
      around_.run(rows_, to_ego_.hops[a] + farthest);
      auto only_through = std::ssize(from_ego_.reached);
      for (const NodeId b : around_.reached) {
        const NodeId through = to_ego_.hops[a] + from_ego_.hops[b];
        if (from_ego_.hops[b] < 0 || through < around_.hops[b]) continue;
        --only_through;
        if (through > around_.hops[b]) continue;
        if (std::isinf(around_.paths[b] + to_ego_.paths[a] + from_ego_.paths[b])) {
          throw std::invalid_argument(
              "an ego network has over 1e308 shortest paths between two alters; use tk.betweenness "
              "on tk.ego_network");
        }
        sum += 1 / (1 + around_.paths[b] / to_ego_.paths[a] / from_ego_.paths[b]);
      }
      sum += static_cast<double>(only_through);
    }
    return sum;
  }

  std::vector<int> tie_;  // 0 for a neighbour that is no alter.
  std::vector<NodePair> arcs_;
  Rows rows_;
  // Undirected: the ordered pairs of untied alters, by how many alters are tied to both.
  std::vector<std::int64_t> pairs_;
  std::vector<NodeId> paths_;
  Buffer<NodeId> met_;
  std::vector<Word> bits_;
  // Directed.
  Rows reversed_rows_;
  PathCounts to_ego_;
  PathCounts from_ego_;
  PathCounts around_;
};

}  // namespace

std::tuple<Counts, Counts, Counts, Counts, Buffer<double>> ego_measures(
    const Csr& g, std::span<const NodeId> egos, Counted counted, Context& ctx) {
  const Tie wanted = counted == Counted::kAll  ? kMutual
                     : counted == Counted::kIn ? kInward
                                               : kOutward;
  const Csr ties = with_tie_kinds(g, ctx);
  const Oriented oriented(ties, ctx);
  const int arcs_per_edge = g.directed() ? 1 : 2;
  Counts alters(egos.size());
  Counts edges(egos.size());
  Counts linked(egos.size(), 0);
  Counts components(egos.size());
  Buffer<double> betweenness(egos.size());
  PerWorker<AlterTies> listers(ctx);
  PerWorker<EgoNetwork> networks(ctx);
  ctx.expect(std::ssize(egos));
  parallel_ranges(ctx, egos.size(), 64, [&](std::size_t begin, std::size_t end, int worker) {
    EgoNetwork& network = networks.get(worker);
    for (std::size_t at = begin; at < end; ++at) {
      const NodeId ego = egos[at];
      network.start(ties.values().subspan(ties.begin(ego), ties.degree(ego)), wanted);
      components[at] = alters[at] = network.num_alters();
      UnionFind joined(ties.degree(ego));
      listers.get(worker, ties, oriented).for_each(ego, [&](NodeId i, NodeId j, double tie) {
        if (!network.is_alter(i) || !network.is_alter(j)) return;
        if ((static_cast<int>(tie) & kOutward) != 0) network.add_arc(i, j);
        if ((static_cast<int>(tie) & kInward) != 0) network.add_arc(j, i);
        ++linked[at];
        components[at] -= joined.unite(i, j);
      });
      edges[at] = network.num_arcs() / arcs_per_edge;
      betweenness[at] = network.betweenness(g.directed(), ctx) / arcs_per_edge;
    }
    ctx.advance(static_cast<std::int64_t>(end - begin));
  });
  return {std::move(alters), std::move(edges), std::move(linked), std::move(components),
          std::move(betweenness)};
}

}  // namespace tiekit
