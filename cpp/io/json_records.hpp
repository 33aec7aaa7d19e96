// Cuts a JSON object (RFC 8259) into its members, and their lists of objects into columns. It
// checks only the punctuation between the cells: names and values stay JSON, for a stock parser to
// decode.
#pragma once

#include "core/context.hpp"
#include "io/keyed_cells.hpp"

namespace tiekit::io {

// Returns five numbers a member: where its name begins and ends, where its value does, and how many
// objects that lists, or -1 if it is no list of objects. Then the objects' values, under the
// member's number, a blank and their name. Any text but one well-punctuated object has no members.
std::tuple<Buffer<std::int64_t>, KeyedColumns> split_json(Bytes text, Context& ctx);

}  // namespace tiekit::io
