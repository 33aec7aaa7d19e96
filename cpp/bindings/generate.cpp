#include "generate/generate.hpp"

#include "bindings/bind.hpp"

namespace tiekit::bindings {

namespace {

// A list of plain integers from 0 to kMaxNodes as an array, or else None. NumPy is slower,
// since it first searches the list for a type.
py::object listed_counts(const py::list& items) {
  Buffer<NodeId> counts(items.size());
  NodeId* next = counts.data();
  for (const py::handle item : items) {
    int overflow = 0;
    const long count =
        PyLong_CheckExact(item.ptr()) ? PyLong_AsLongAndOverflow(item.ptr(), &overflow) : -1;
    if (count < 0 || count > kMaxNodes) return py::none();
    *next++ = static_cast<NodeId>(count);
  }
  return to_python(std::move(counts));
}

}  // namespace

TIEKIT_BINDINGS(generate, m) {
  m.def("listed_counts", &listed_counts);
  m.def("independent_pairs", kernel(&independent_pairs));
  m.def("uniform_pairs", kernel(&uniform_pairs));
  m.def("rmat", kernel(&rmat));
  m.def("watts_strogatz", kernel(&watts_strogatz));
  m.def("watts_alpha", kernel(&watts_alpha));
  m.def("kleinberg", kernel(&kleinberg));
  m.def("barabasi_albert", kernel(&barabasi_albert));
  m.def("albert_barabasi", kernel(&albert_barabasi));
  m.def("match_stubs", kernel(&match_stubs));
  m.def("realize_degrees", kernel(&realize_degrees));
  m.def("swap_edges", kernel(&swap_edges));
}

}  // namespace tiekit::bindings
