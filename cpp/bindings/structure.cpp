#include <pybind11/native_enum.h>
#include <pybind11/stl.h>

#include "bindings/bind.hpp"
#include "structure/census.hpp"
#include "structure/cliques.hpp"
#include "structure/cohesive_blocks.hpp"
#include "structure/connectivity.hpp"
#include "structure/cores.hpp"
#include "structure/cut_points.hpp"
#include "structure/egos.hpp"
#include "structure/equivalence.hpp"
#include "structure/equivalence_classes.hpp"
#include "structure/flow_betweenness.hpp"
#include "structure/flows.hpp"
#include "structure/holes.hpp"
#include "structure/maximum_clique.hpp"
#include "structure/mixing.hpp"
#include "structure/projection.hpp"
#include "structure/reach.hpp"
#include "structure/rising_order.hpp"
#include "structure/squares.hpp"
#include "structure/triangles.hpp"
#include "structure/truss.hpp"
#include "structure/weak_ties.hpp"
#include "traversal/dyads.hpp"
#include "traversal/strong_components.hpp"

namespace tiekit::bindings {

namespace {}  // namespace

TIEKIT_BINDINGS(structure, m) {
  py::native_enum<Counted>(m, "Counted", "enum.Enum")
      .value("ALL", Counted::kAll)
      .value("IN", Counted::kIn)
      .value("OUT", Counted::kOut)
      .finalize();
  py::native_enum<Likeness>(m, "Likeness", "enum.Enum")
      .value("EUCLIDEAN", Likeness::kEuclidean)
      .value("HAMMING", Likeness::kHamming)
      .value("CORRELATION", Likeness::kCorrelation)
      .value("COSINE", Likeness::kCosine)
      .finalize();
  py::native_enum<Share>(m, "Share", "enum.Enum")
      .value("WHOLE", Share::kWhole)
      .value("PER_MEMBER", Share::kPerMember)
      .value("PER_FELLOW", Share::kPerFellow)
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
  m.def("triangle_products", kernel(&triangle_products));
  m.def("core_number", kernel(&core_number));
  m.def("onion_layers", kernel(&onion_layers));
  m.def("clique_stream",
        kernel(+[](const Csr& g, NodeId min_size, NodeId max_size, bool maximal, Context& ctx) {
          return CliqueStream(g, min_size, max_size, maximal, ctx);
        }));
  m.def("clique_numbers", kernel(&clique_numbers));
  m.def("maximum_clique", kernel(&maximum_clique));
  m.def("survey_groups", kernel(&survey_groups));
  m.def("list_few_shared", kernel(&list_few_shared));
  m.def("count_shared", kernel(&count_shared));
  m.def("list_shared", kernel(&list_shared));
  m.def("articulation_points", kernel(&articulation_points));
  m.def("are_bridges", kernel(&are_bridges));
  m.def("block_members", kernel(&block_members));
  m.def("flow_value", kernel(&flow_value));
  m.def("edge_flows", kernel(&edge_flows));
  m.def("pair_cut", kernel(&pair_cut));
  m.def("edge_independent_paths", kernel(&edge_independent_paths));
  m.def("node_independent_paths", kernel(&node_independent_paths));
  m.def("global_cut", kernel(&global_cut));
  m.def("global_node_cut", kernel(&global_node_cut));
  m.def("cohesive_blocks", kernel(&cohesive_blocks));
  m.def("flow_betweenness", kernel(&flow_betweenness));
  m.def("truss_number", kernel(&truss_number));
  m.def("square_clustering", kernel(&square_clustering));
  m.def("mutual_degrees", kernel(&mutual_degrees));
  m.def("connected_triads", kernel(&connected_triads));
  m.def("count_degrees", kernel(&count_degrees<EdgeId>));
  m.def("degree_correlation", kernel(&degree_correlation));
  m.def("arc_correlation", kernel(&arc_correlation));
  m.def("group_assortativity", kernel(&group_assortativity));
  m.def("neighbor_sums", kernel(&neighbor_sums));
  m.def("structural_holes", kernel(&structural_holes));
  m.def("ego_measures", kernel(&ego_measures));
  m.def("compare_pairs", kernel(&compare_pairs));
  m.def("compare_all", kernel(&compare_all));
  m.def("equivalence_classes", kernel(&equivalence_classes));
  m.def("overlaps", kernel(&overlaps));
  m.def("spans", kernel(&spans));
  m.def("rising_order", kernel(&rising_order));
  m.def("removal_curve", kernel(&removal_curve));
  m.def("reaching", kernel(&reaching));
  m.def("reachable", kernel(&reachable));
  m.def("bow_tie", kernel(&bow_tie));
}

}  // namespace tiekit::bindings
