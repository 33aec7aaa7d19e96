#include "bindings/bind.hpp"
#include "nx_backend/listed.hpp"
#include "traversal/strong_components.hpp"

namespace tiekit::bindings {

TIEKIT_BINDINGS(nx_backend, m) {
  m.def("listed_csr", kernel(&nx_backend::listed_csr));
  m.def("nearest_first", kernel(&nx_backend::nearest_first));
  m.def("completion_order", kernel(&nx_backend::completion_order));
  m.def("strong_components_sinks_first", kernel(&strong_components_sinks_first));
}

}  // namespace tiekit::bindings
