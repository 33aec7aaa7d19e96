// Lines of words, which edge lists, Pajek, DL, METIS and DIMACS are made of.
#pragma once

#include <tuple>

#include "core/context.hpp"
#include "io/text.hpp"

namespace tiekit::io {

// Where each word begins and ends; and each line's first word, and its number of words.
using Words =
    std::tuple<Buffer<Offset>, Buffer<Offset>, Buffer<std::int64_t>, Buffer<std::int64_t>>;

// Splits the text from `start` on into all its lines, and those at blanks and at `also`. A word in
// double quotes may hold those, and comes back without its quotes.
Words split_words(Bytes text, Offset start, char also, Context& ctx);

// Each cell's number and Spelling, and a bit for each Spelling that occurs.
std::tuple<Buffer<double>, Buffer<Byte>, int> parse_numbers(Bytes text, Offsets begins,
                                                            Offsets ends, Context& ctx);

}  // namespace tiekit::io
