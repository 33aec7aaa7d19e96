#include "generate/generate.hpp"

#include "bindings/bind.hpp"

namespace tiekit::bindings {

TIEKIT_BINDINGS(generate, m) {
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
