// The quick way through an edge list that holds nothing but numbers.
#pragma once

#include <tuple>

#include "core/context.hpp"
#include "io/text.hpp"

namespace tiekit::io {

// Reads rows of two ids and `extra` numbers from `start` on. A space as `separator` stands for any
// run of blanks, and allows comments. Returns whether every row was that plain, the ids, the
// numbers row by row, and whether each column of them has a fraction or exponent anywhere.
template <class Id>
std::tuple<bool, Buffer<Id>, Buffer<double>, Buffer<Byte>> plain_rows(Bytes text, Offset start,
                                                                      char separator, int extra,
                                                                      Context& ctx);

}  // namespace tiekit::io
