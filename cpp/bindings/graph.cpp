#include "bindings/bind.hpp"
#include "core/build.hpp"
#include "core/groups.hpp"
#include "core/number_ids.hpp"
#include "core/rows.hpp"
#include "core/sorted_rows.hpp"
#include "core/strength.hpp"
#include "core/within.hpp"
#include "traversal/components.hpp"

namespace tiekit::bindings {
namespace {

// Cuts a list at rising places. The collector is paused: it would walk the new lists again and
// again.
py::list split_list(const py::list& items, Argument<std::span<const EdgeId>>::Python ends) {
  struct Pause {
    bool was_on = PyGC_Disable() != 0;
    ~Pause() {
      if (was_on) PyGC_Enable();
    }
  } const pause;
  py::list parts(ends.size());
  EdgeId begin = 0;
  py::ssize_t count = 0;
  for (const EdgeId end : Argument<std::span<const EdgeId>>::get(ends)) {
    PyObject* const part = PyList_GetSlice(items.ptr(), std::exchange(begin, end), end);
    if (part == nullptr) throw py::error_already_set();
    PyList_SET_ITEM(parts.ptr(), count++, part);
  }
  return parts;
}

}  // namespace

TIEKIT_BINDINGS(graph, m) {
  py::class_<RowCensus>(m, "RowCensus", py::is_final())
      .def_readonly("loops", &RowCensus::loops)
      .def_readonly("loop_rows", &RowCensus::loop_rows)
      .def_readonly("mirrored", &RowCensus::mirrored)
      .def_readonly("balanced", &RowCensus::balanced);

  m.def("split_list", &split_list);
  m.def("number_int32", kernel(&number_ids<std::int32_t>));
  m.def("number_int64", kernel(&number_ids<std::int64_t>));
  m.def("number_uint64", kernel(&number_ids<std::uint64_t>));
  m.def("build_from_rows", kernel(&build_from_rows));
  m.def("index_rows", kernel(&index_rows));
  m.def("index_sorted_rows", kernel(&index_sorted_rows));
  m.def("combine_rows", kernel(&combine_rows));
  m.def("with_edge_values", kernel(&with_edge_values));
  m.def("build_csr", kernel(&build_csr));
  m.def("transposed", kernel(+[](const Csr& g, Context& ctx) { return g.transposed(ctx); }));
  m.def("symmetrize", kernel(&symmetrize));
  m.def("without_loops", kernel(&without_loops));
  m.def("induced", kernel(&induced));
  m.def("arc_ends", kernel(&arc_ends));
  m.def("find_arcs", kernel(&find_arcs));
  m.def("out_strengths", kernel(&out_strengths));
  m.def("in_strengths", kernel(&in_strengths));
  m.def("rows_within", kernel(&rows_within));
  m.def("edges_within", kernel(&edges_within));
  m.def("renumbered_groups", kernel(+[](std::span<const NodeId> groups, Context& /*ctx*/) {
          Buffer<NodeId> renumbered(groups.begin(), groups.end());
          renumber_groups(renumbered);
          return renumbered;
        }));
  m.def("weak_components", kernel(&weak_components));
}

}  // namespace tiekit::bindings
