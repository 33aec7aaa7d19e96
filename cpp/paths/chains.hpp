// Hops in a graph that is mostly long chains, such as a path, a ring or a river, where searches
// share no steps. Only the junctions are searched: along a chain the hops rise by one from each
// end, so a source costs the junctions and chains that it reaches, whatever their lengths.
#pragma once

#include <optional>
#include <span>

#include "traversal/dijkstra.hpp"

namespace tiekit {

class Chains {
 public:
  // Nothing, unless g has no values and long chains far outweigh the rest of it.
  static std::optional<Chains> dominating(const Csr& g, Context& ctx);

  // About what one source costs, in nodes of a plain search.
  EdgeId size() const { return skeleton_.num_arcs() + 1; }

  // make(worker) gives a tally, and tally.add_run(first, count) says that one node lies at each of
  // `count` hops from `first` on. Then finish(source, tally) is called. A repeated source is
  // searched once.
  template <class Make, class Finish>
  void for_each_profile(std::span<const NodeId> sources, Context& ctx, Make make,
                        Finish finish) const {
    constexpr std::int64_t kSourcesInTask = 256;
    const Buffer<NodeId> order = chain_by_chain(sources);
    PerWorker<Search> searches(ctx);
    ctx.expect(std::ssize(order));
    parallel_ranges(ctx, order.size(), kSourcesInTask,
                    [&](std::size_t begin, std::size_t end, int worker) {
                      Search& search = searches.get(worker, *this);
                      for (std::size_t i = begin; i < end; ++i) {
                        auto tally = make(worker);
                        for (const Run run : search.runs_from(order[i], ctx)) {
                          tally.add_run(run.first, run.count);
                        }
                        finish(order[i], tally);
                      }
                      ctx.advance(static_cast<std::int64_t>(end - begin));
                    });
  }

 private:
  struct Chain {
    NodeId start;  // Junctions, by their number in the skeleton.
    NodeId end;
    NodeId links;
    bool two_way;
  };
  // Link `step`, counted from 1, of a chain; or a junction, with step 0.
  struct Place {
    NodeId number = kNoNode;
    NodeId step = 0;
  };
  struct Run {
    NodeId first;
    NodeId count;
  };

  class Search {
   public:
    explicit Search(const Chains& chains)
        : chains_(chains), ahead_(chains.skeleton_), behind_(chains.skeleton_) {}
    std::span<const Run> runs_from(NodeId source, Context& ctx);

   private:
    void add_stretch(double to_start, double to_end, NodeId links, bool two_way);

    const Chains& chains_;
    // From the end and the start of the last source's chain.
    Dijkstra ahead_;
    Dijkstra behind_;
    std::vector<Run> runs_;
  };

  Chains(const Csr& g, const Csr& incoming, Context& ctx);
  Buffer<NodeId> chain_by_chain(std::span<const NodeId> sources) const;

  Csr skeleton_;  // The junctions, with each chain as an arc of its length.
  std::vector<Chain> chains_;
  std::vector<NodeId> first_chain_;  // Of those that start at each junction.
  std::vector<Place> place_;
  Buffer<NodeId> walked_;  // Each junction, followed by the links of its chains.
};

}  // namespace tiekit
