// Measures of each ego network (Everett and Borgatti, Social Networks 27(1), 2005).
#pragma once

#include <span>
#include <tuple>

#include "structure/degree.hpp"

namespace tiekit {

using Counts = Buffer<std::int64_t>;

// For each of `egos` in a loop-free graph: its alters, the edges or arcs among them, the pairs of
// them that are linked, their weak components, and the ego's betweenness among them. An alter is a
// neighbour by one of the `counted` arcs.
std::tuple<Counts, Counts, Counts, Counts, Buffer<double>> ego_measures(
    const Csr& g, std::span<const NodeId> egos, Counted counted, Context& ctx);

}  // namespace tiekit
