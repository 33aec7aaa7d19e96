// Makes a table as people type it into one that a strict CSV reader takes.
#pragma once

#include <tuple>

#include "core/context.hpp"
#include "io/text.hpp"

namespace tiekit::io {

// From `start` on, drops the blanks around cells, empty rows, comments and empty cells past
// `width`. Refuses a row of another width and a quote that never closes. Returns the new text, and
// where each of its rows began in the old.
std::tuple<Buffer<Byte>, Buffer<Offset>> tidy_rows(Bytes text, Offset start, char separator,
                                                   int width, Context& ctx);

}  // namespace tiekit::io
