#include "bindings/keyed_columns.hpp"
#include "io/gml.hpp"
#include "io/json_records.hpp"
#include "io/number_text.hpp"
#include "io/plain_rows.hpp"
#include "io/spelling.hpp"
#include "io/tidy_rows.hpp"
#include "io/words.hpp"

namespace tiekit::bindings {
namespace {

using BytesArgument = Argument<io::Bytes>;
using OffsetsArgument = Argument<io::Offsets>;

// Fills the empty places of a new list or array.
void put_strings(const io::Cells& cells, PyObject** places) {
  for (std::int64_t i = 0; i < cells.size(); ++i) {
    if (i % (1 << 16) == 0 && PyErr_CheckSignals() != 0) throw py::error_already_set();
    places[i] = py::str(cells[i]).release().ptr();
  }
}

py::list strings(BytesArgument::Python text, OffsetsArgument::Python begins,
                 OffsetsArgument::Python ends) {
  py::list made(begins.size());
  put_strings({BytesArgument::get(text), OffsetsArgument::get(begins), OffsetsArgument::get(ends)},
              PySequence_Fast_ITEMS(made.ptr()));
  return made;
}

py::array string_array(BytesArgument::Python text, OffsetsArgument::Python begins,
                       OffsetsArgument::Python ends) {
  py::array_t<PyObject*> made(begins.size());
  put_strings({BytesArgument::get(text), OffsetsArgument::get(begins), OffsetsArgument::get(ends)},
              made.mutable_data());
  return made;
}

// Each column is a tuple of text, beginnings and ends.
py::object join_cells(const py::list& columns, std::int64_t rows, py::handle run) {
  using Column =
      std::tuple<std::decay_t<BytesArgument::Python>, std::decay_t<OffsetsArgument::Python>,
                 std::decay_t<OffsetsArgument::Python>>;
  std::vector<Column> arrays;
  std::vector<io::Cells> cells;
  for (const py::handle column : columns) {
    const auto& [text, begins, ends] = arrays.emplace_back(column.cast<Column>());
    cells.push_back(
        {BytesArgument::get(text), OffsetsArgument::get(begins), OffsetsArgument::get(ends)});
  }
  Buffer<io::Byte> joined;
  run_released(run, [&](Context& ctx) { joined = io::join_cells(cells, rows, ctx); });
  return to_python(std::move(joined));
}

}  // namespace

TIEKIT_BINDINGS(io, m) {
  m.def("plain_rows_int32", kernel(&io::plain_rows<std::int32_t>));
  m.def("plain_rows_int64", kernel(&io::plain_rows<std::int64_t>));
  m.def("plain_text_rows", kernel(&io::plain_text_rows));
  m.def("split_words", kernel(&io::split_words));
  m.def("parse_numbers", kernel(&io::parse_numbers));
  m.def("number_text", kernel(&io::number_text));
  m.def("tidy_rows", kernel(&io::tidy_rows));
  m.def("parse_gml", kernel(&io::parse_gml));
  m.def("split_json", kernel(&io::split_json));
  m.def("spell_integers", kernel(&io::spell_integers));
  m.def("spell_reals", kernel(&io::spell_reals));
  m.def("join_cells", &join_cells);
  m.def("strings", &strings);
  m.def("string_array", &string_array);
  m.def("line_at", [](BytesArgument::Python text, io::Offset offset) {
    return io::line_at(BytesArgument::get(text), offset);
  });
}

}  // namespace tiekit::bindings
