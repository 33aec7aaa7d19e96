// Search by way of the best-connected neighbours (Adamic, Lukose, Puniyani and Huberman, Physical
// Review E 64, 2001): a depth-first walk in which going back costs a hop. A node's neighbours are
// read once a trial, however often the walk comes back to it.
#pragma once

#include "core/csr.hpp"
#include "search/walks.hpp"

namespace tiekit {

// A holder sees `radius` hops, 1 or 2. The notes are the nodes seen by each hop. Takes no
// self-loops.
Walks high_degree_walks(const Csr& g, int radius, bool at_random, std::span<const NodePair> pairs,
                        std::int64_t max_hops, bool keep, std::uint64_t seed, Context& ctx);

}  // namespace tiekit
