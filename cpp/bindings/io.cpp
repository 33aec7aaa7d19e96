#include "bindings/keyed_columns.hpp"
#include "io/counted_ids.hpp"
#include "io/gml.hpp"
#include "io/json_records.hpp"
#include "io/metis.hpp"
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

// Takes arrays out of tuples, and keeps those that had to be converted.
class Arrays {
 public:
  template <class T>
  std::span<const T> get(const py::tuple& from, std::size_t k) {
    using Taken = Argument<std::span<const T>>;
    const std::decay_t<typename Taken::Python> array(from[k]);
    kept_.push_back(array);
    return Taken::get(array);
  }

  // From a text, beginnings and ends; or from nothing.
  io::Cells cells(const py::tuple& from) {
    if (from.empty()) return {};
    return {get<io::Byte>(from, 0), get<io::Offset>(from, 1), get<io::Offset>(from, 2)};
  }

 private:
  std::vector<py::object> kept_;
};

// Binds a kernel of three columns.
template <auto kKernel>
py::object of_three(const py::tuple& single, const py::tuple& left, const py::tuple& right,
                    py::handle run) {
  Arrays arrays;
  const std::array cells{arrays.cells(single), arrays.cells(left), arrays.cells(right)};
  std::invoke_result_t<decltype(kKernel), io::Cells, io::Cells, io::Cells, Context&> found;
  run_released(run, [&](Context& ctx) { found = kKernel(cells[0], cells[1], cells[2], ctx); });
  return to_python(std::move(found));
}

// Each column is a string, or a tuple of text, beginnings, ends and perhaps codes.
py::object join_cells(const py::list& columns, std::int64_t rows, py::handle run) {
  Arrays arrays;
  std::vector<io::RowCells> cells(columns.size());
  for (std::size_t k = 0; io::RowCells& own : cells) {
    const py::object column = columns[k++];
    if (py::isinstance<py::str>(column)) {
      own.constant = column.cast<std::string_view>();
      continue;
    }
    const py::tuple parts = column;
    own.words = arrays.cells(parts);
    if (parts.size() > 3) own.codes = arrays.get<NodeId>(parts, 3);
  }
  Buffer<io::Byte> joined;
  run_released(run, [&](Context& ctx) { joined = io::join_cells(cells, rows, ctx); });
  return to_python(std::move(joined));
}

}  // namespace

TIEKIT_BINDINGS(io, m) {
  m.def("plain_rows_int32", kernel(&io::plain_rows<std::int32_t>));
  m.def("plain_rows_int64", kernel(&io::plain_rows<std::int64_t>));
  m.def("plain_pairs", kernel(&io::plain_pairs));
  m.def("plain_entries", kernel(&io::plain_entries));
  m.def("plain_text_rows", kernel(&io::plain_text_rows));
  m.def("split_words", kernel(&io::split_words));
  m.def("parse_numbers", kernel(&io::parse_numbers));
  m.def("number_text", &of_three<io::number_text>);
  m.def("link_counted", &of_three<io::link_counted>);
  m.def("tidy_rows", kernel(&io::tidy_rows));
  m.def("parse_gml", kernel(&io::parse_gml));
  m.def("metis_edges", kernel(&io::metis_edges));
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
