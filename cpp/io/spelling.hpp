// Numbers as text, and columns of text as rows: what every writer is made of.
#pragma once

#include <tuple>

#include "core/context.hpp"
#include "io/text.hpp"

namespace tiekit::io {

// Cells end to end, and their offsets.
using Spelled = std::tuple<Buffer<Byte>, Buffer<Offset>>;

// Each number between `before` and `after`.
Spelled spell_integers(std::span<const std::int64_t> values, const std::string& before,
                       const std::string& after, Context& ctx);

// The same with the fewest digits that read back exactly, and always with a point. A value that is
// not finite gives an empty cell.
Spelled spell_reals(std::span<const double> values, const std::string& before,
                    const std::string& after, Context& ctx);

// Row i has words[codes[i]]; with no codes, words[i]; with no words, the constant.
struct RowCells {
  std::string_view constant;
  Cells words{};
  std::span<const NodeId> codes{};

  std::string_view operator[](std::int64_t row) const {
    return words.begins.empty() ? constant : words[codes.empty() ? row : codes[row]];
  }
};

// The columns' cells, row by row.
Buffer<Byte> join_cells(std::span<const RowCells> columns, std::int64_t rows, Context& ctx);

}  // namespace tiekit::io
