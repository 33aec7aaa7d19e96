// The body of a METIS file: one line a node, with its own numbers and then its neighbours.
#pragma once

#include <tuple>

#include "core/context.hpp"
#include "io/text.hpp"

namespace tiekit::io {

// A cause for Python's format(), empty if there is none; its line, from 0 at `start`; and its word.
using Fault = std::tuple<std::string, std::int64_t, std::string_view>;

// Passes over `lead` words a line. Returns each edge as its lower end lists it, the weights, how
// many neighbours are listed in all (0 unless all could be read), and the first fault.
std::tuple<Buffer<NodePair>, Buffer<double>, std::int64_t, Fault> metis_edges(
    Bytes text, Offset start, NodeId n, std::int64_t lead, bool weighted, Context& ctx);

}  // namespace tiekit::io
