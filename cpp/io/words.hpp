// Lines of words, which edge lists, Pajek, DL, METIS and DIMACS are made of.
#pragma once

#include <tuple>

#include "core/context.hpp"
#include "io/text.hpp"

namespace tiekit::io {

// Splits the text from `start` on at blanks and at `also`. A word in double quotes may hold those,
// and comes back without its quotes. Returns where each word begins and ends, and the first word of
// each line, empty ones included, followed by the number of words.
std::tuple<Buffer<Offset>, Buffer<Offset>, Buffer<std::int64_t>> split_words(Bytes text,
                                                                             Offset start,
                                                                             char also,
                                                                             Context& ctx);

// Each cell's number and Spelling.
std::tuple<Buffer<double>, Buffer<Byte>> parse_numbers(Bytes text, Offsets begins, Offsets ends,
                                                       Context& ctx);

}  // namespace tiekit::io
