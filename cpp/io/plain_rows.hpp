// The quick way through an edge list that holds nothing but ids and numbers.
#pragma once

#include <tuple>

#include "core/context.hpp"
#include "io/text.hpp"

namespace tiekit::io {

// Whether every row was plain, the ids, the numbers row by row, and whether each column of them has
// a fraction or exponent anywhere.
template <class Id>
using PlainRows = std::tuple<bool, Buffer<Id>, Buffer<double>, Buffer<Byte>>;

// Reads rows of two integer ids and `extra` numbers from `start` on. A space as `separator` stands
// for any run of blanks, and allows comments.
template <class Id>
PlainRows<Id> plain_rows(Bytes text, Offset start, char separator, int extra, Context& ctx);

// As plain_rows, for ids that fit 32 bits. Returns the distinct ids in rising order, the position
// of each among them, and the numbers; nothing unless all rows are plain.
std::tuple<Buffer<std::int64_t>, Buffer<NodeId>, Buffer<double>> plain_pairs(
    Bytes text, Offset start, char separator, int extra, Context& ctx);

// Rows between blanks of two node numbers, from 1 to `sources` and to `targets`, and perhaps a
// finite value. Returns the nodes as positions, and the values; no rows unless all are such.
std::tuple<Buffer<NodeId>, Buffer<double>> plain_entries(Bytes text, Offset start,
                                                         std::int64_t sources, std::int64_t targets,
                                                         bool valued, Context& ctx);

// As plain_rows, for ids that are text, with no quotes and no comments. They are numbered as they
// come; the last two results are the distinct ones end to end, and their offsets.
std::tuple<PlainRows<NodeId>, Buffer<Byte>, Buffer<Offset>> plain_text_rows(
    Bytes text, Offset start, char separator, int extra, Context& ctx);

}  // namespace tiekit::io
