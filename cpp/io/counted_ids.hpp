// Ids that only count the nodes, as most programs write them. An end then spells its own position.
#pragma once

#include <tuple>

#include "core/context.hpp"
#include "io/text.hpp"

namespace tiekit::io {

// Where the ids count up from "0", "1", "n0" or "n1", and every source and target is one of them,
// returns that first id and each edge's two positions. Otherwise the first id is empty.
std::tuple<std::string_view, Buffer<NodePair>> link_counted(Cells ids, Cells sources, Cells targets,
                                                            Context& ctx);

}  // namespace tiekit::io
