#include "bindings/bind.hpp"
#include "centrality/load.hpp"
#include "centrality/many_pageranks.hpp"
#include "centrality/path_sampling.hpp"
#include "centrality/salsa.hpp"
#include "centrality/spectral.hpp"
#include "centrality/superiors.hpp"
#include "centrality/voterank.hpp"
#include "linalg/laplacian.hpp"

namespace tiekit::bindings {

TIEKIT_BINDINGS(ranking, m) {
  m.def("leading_eigenvector", kernel(&leading_eigenvector));
  m.def("cyclic_arcs", kernel(&cyclic_arcs));
  m.def("katz", kernel(&katz));
  m.def("load", kernel(&load));
  m.def("count_sampled_paths", kernel(&count_sampled_paths));
  m.def("voterank", kernel(&voterank));
  m.def("salsa", kernel(&salsa));
  m.def("pageranks", kernel(&pageranks));
  m.def("arcs_to_superiors", kernel(&arcs_to_superiors));
  m.def("eliminate_sparse_nodes", kernel(&eliminate_sparse_nodes));
  m.def("inverse_diagonal", kernel(&inverse_diagonal));
  m.def("whole_inverse", kernel(&whole_inverse));
}

}  // namespace tiekit::bindings
