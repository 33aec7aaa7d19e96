#include "bindings/bind.hpp"
#include "paths/all_shortest_paths.hpp"
#include "paths/bellman_ford.hpp"
#include "paths/euler.hpp"
#include "paths/hamilton.hpp"

namespace tiekit::bindings {

TIEKIT_BINDINGS(routes, m) {
  m.def("walks_from", kernel(&walks_from));
  m.def("shortest_path_arcs", kernel(&shortest_path_arcs));
  m.def("bellman_ford", kernel(&bellman_ford));
  m.def("euler_path", kernel(&euler_path));
  m.def("hamilton_path", kernel(&hamilton_path));
}

}  // namespace tiekit::bindings
