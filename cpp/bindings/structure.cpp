#include <pybind11/native_enum.h>

#include "bindings/bind.hpp"
#include "structure/cliques.hpp"
#include "structure/cores.hpp"
#include "structure/maximum_clique.hpp"
#include "structure/projection.hpp"
#include "structure/triangles.hpp"
#include "traversal/dyads.hpp"
#include "traversal/strong_components.hpp"

namespace tiekit::bindings {

TIEKIT_BINDINGS(structure, m) {
  py::native_enum<Counted>(m, "Counted", "enum.Enum")
      .value("ALL", Counted::kAll)
      .value("IN", Counted::kIn)
      .value("OUT", Counted::kOut)
      .finalize();
  py::class_<Dyads>(m, "Dyads", py::is_final())
      .def_readonly("forth", &Dyads::forth)
      .def_readonly("back", &Dyads::back);
  py::class_<CliqueStream>(m, "CliqueStream", py::is_final())
      .def("next", kernel(+[](CliqueStream& stream, Context& ctx) { return stream.next(ctx); }));

  m.def("dyads_of", kernel(&dyads_of));
  m.def("strong_components", kernel(&strong_components));
  m.def("triangles", kernel(&triangles));
  m.def("clustering", kernel(&clustering));
  m.def("transitivity", kernel(&transitivity));
  m.def("common_neighbors", kernel(&common_neighbors));
  m.def("triangle_products", kernel(&triangle_products));
  m.def("core_number", kernel(&core_number));
  m.def("onion_layers", kernel(&onion_layers));
  m.def("clique_stream",
        kernel(+[](const Csr& g, NodeId min_size, NodeId max_size, bool maximal, Context& ctx) {
          return CliqueStream(g, min_size, max_size, maximal, ctx);
        }));
  m.def("clique_numbers", kernel(&clique_numbers));
  m.def("maximum_clique", kernel(&maximum_clique));
  m.def("count_shared", kernel(&count_shared));
  m.def("list_shared", kernel(&list_shared));
}

}  // namespace tiekit::bindings
