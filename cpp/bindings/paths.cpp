#include "bindings/bind.hpp"
#include "paths/shortest_paths.hpp"

namespace tiekit::bindings {

TIEKIT_BINDINGS(paths, m) {
  m.def("distances", kernel(&distances));
  m.def("shortest_path", kernel(&shortest_path));
}

}  // namespace tiekit::bindings
