// From text ids to positions, in order of first appearance.
#pragma once

#include <tuple>

#include "core/context.hpp"
#include "io/text.hpp"

namespace tiekit::io {

// Takes one column of cells, and then two of one length that are read row by row. Returns the
// distinct texts end to end, their offsets, and each cell's position among them.
std::tuple<Buffer<Byte>, Buffer<Offset>, Buffer<NodeId>> number_text(Cells single, Cells left,
                                                                     Cells right, Context& ctx);

}  // namespace tiekit::io
