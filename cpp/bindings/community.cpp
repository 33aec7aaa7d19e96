#include "bindings/bind.hpp"
#include "community/block_model.hpp"
#include "community/cnm.hpp"
#include "community/contingency.hpp"
#include "community/divisive.hpp"
#include "community/itemsets.hpp"
#include "community/k_means.hpp"
#include "community/karger.hpp"
#include "community/label_propagation.hpp"
#include "community/leading_eigenvector.hpp"
#include "community/linkage.hpp"
#include "community/local.hpp"
#include "community/merge_tree.hpp"
#include "community/minimum_cut.hpp"
#include "community/modes.hpp"
#include "community/modularity.hpp"
#include "community/multilevel.hpp"
#include "community/percolation.hpp"
#include "community/quotient.hpp"
#include "community/scores.hpp"
#include "community/smoothing.hpp"

namespace tiekit::bindings {

TIEKIT_BINDINGS(community, m) {
  using namespace community;

  py::class_<ItemsetStream>(m, "ItemsetStream", py::is_final())
      .def(py::init<Csr, NodeId, NodeId, NodeId, bool>())
      .def("next", kernel(+[](ItemsetStream& stream, Context& ctx) { return stream.next(ctx); }));

  m.def("modularity", kernel(&modularity));
  m.def("cnm", kernel(&cnm));
  m.def("apply_merges", kernel(&apply_merges));
  m.def("merge_sizes", kernel(&merge_sizes));
  m.def("merge_modularities", kernel(&merge_modularities));
  m.def("multilevel", kernel(&multilevel));
  m.def("propagate_randomly", kernel(&propagate_randomly));
  m.def("propagate_together", kernel(&propagate_together));
  m.def("propagate_by_color", kernel(&propagate_by_color));
  m.def("girvan_newman", kernel(&girvan_newman));
  m.def("tyler_runs", kernel(&tyler_runs));
  m.def("leading_eigenvector", kernel(&leading_eigenvector));
  m.def("contingency", kernel(&contingency));
  m.def("group_ties", kernel(&group_ties));
  m.def("score_set", kernel(&score_set));
  m.def("score_groups", kernel(&score_groups));
  m.def("best_prefix", kernel(&best_prefix));
  m.def("inner_strengths", kernel(&inner_strengths));
  m.def("leading_members", kernel(&leading_members));
  m.def("rank_around", kernel(&rank_around));
  m.def("nearest_nodes", kernel(&nearest_nodes));
  m.def("minimum_cut", kernel(&minimum_cut));
  m.def("cut_arcs", kernel(&cut_arcs));
  m.def("thin_modes", kernel(&thin_modes));
  m.def("smooth", kernel(&smooth));
  m.def("k_means", kernel(&k_means));
  m.def("complete_linkage", kernel(&complete_linkage));
  m.def("karger", kernel(&karger));
  m.def("bipartite_core", kernel(&bipartite_core));
  m.def("fit_block_model", kernel(&fit_block_model));
  m.def("percolate_cliques", kernel(&percolate_cliques));
}

}  // namespace tiekit::bindings
