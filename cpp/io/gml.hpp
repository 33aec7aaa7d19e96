// The Graph Modelling Language (Himsolt, "GML: A portable graph file format"): keys with a number,
// a string or a bracketed list of more keys.
#pragma once

#include <tuple>

#include "core/context.hpp"
#include "io/keyed_cells.hpp"

namespace tiekit::io {

inline constexpr int kMaxGmlDepth = 100;
inline constexpr int kMaxGmlKeys = 10'000;
inline constexpr int kMaxGmlKeyBytes = 1000;

// Gathers the values of graph number `wanted` by key. Returns:
//   the number of graphs in the file;
//   the values, inside any quotes, each with its node or edge. A key is 'g', 'n' or 'e' for the
//   owner and then the path, as in "ngraphics.x";
//   where each node begins, and where each edge does.
std::tuple<std::int64_t, KeyedColumns, Buffer<Offset>, Buffer<Offset>> parse_gml(
    Bytes text, std::int64_t wanted, Context& ctx);

}  // namespace tiekit::io
