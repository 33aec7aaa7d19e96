// Exact ways to shrink a betweenness problem (Sariyuce, Kaya, Saule and Catalyurek,
// "Graph manipulations for fast centrality computation", ACM TKDD 11(3), 2017).
#pragma once

#include "centrality/brandes.hpp"

namespace tiekit {

// A problem, and the way from its totals back to the user's nodes. Scores count ordered pairs.
struct Reduction {
  // Each of the user's nodes is one or more parts, and each part belongs to a node of the problem.
  struct Part {
    NodeId original;
    NodeId node;
  };

  PathProblem problem;
  Buffer<Part> parts;
  // For each of the user's nodes, the score that needs no search.
  Buffer<double> known;
  // Whether the problem's arcs run against the user's.
  bool reversed = false;
};

// The graph as it is. Empty weights mean 1.
Reduction unreduced(const Csr& g, std::span<const double> source_weight,
                    std::span<const double> target_weight);

// Drops the arcs that a detour of two arcs beats by more than any tie: no shortest path uses them.
Csr without_beaten_arcs(const Csr& g, Context& ctx);

// Cuts an undirected graph at its articulation points. In each block, a node weighs as much as all
// that hangs from it; trees fall apart into single edges.
Reduction split_into_blocks(const Csr& g, bool endpoints, Context& ctx);

// Makes one node of those with the same neighbours, linked to each other or not. For hops and node
// scores only.
void merge_twins(Reduction& reduction, Context& ctx);

// Turns a directed graph's arcs round if that shortens the searches. All pairs' scores stay the
// same.
void search_the_cheaper_way(Reduction& reduction, Context& ctx);

// In a directed graph, makes one node of those that only send, to the same nodes; and likewise of
// those that only receive. For hops and node scores without endpoints.
void merge_dead_ends(Reduction& reduction, Context& ctx);

// Keeps `nodes`, so that nodes[i] becomes i. A part whose node is left out gets kNoNode.
void keep_nodes(Reduction& reduction, std::span<const NodeId> nodes, Context& ctx);

}  // namespace tiekit
