#include "bindings/bind.hpp"
#include "paths/shortest_paths.hpp"

namespace tiekit::bindings {

TIEKIT_BINDINGS(paths, m) {
  m.def("distances", kernel(&distances));
  m.def("distances_from", kernel(+[](const Csr& g, NodeId source, Context& ctx) {
          return distances(g, {&source, 1}, ctx);
        }));
  m.def("shortest_path", kernel(&shortest_path));
}

}  // namespace tiekit::bindings
