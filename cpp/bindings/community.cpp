#include "bindings/bind.hpp"
#include "community/modularity.hpp"

namespace tiekit::bindings {

TIEKIT_BINDINGS(community, m) { m.def("modularity", kernel(&modularity)); }

}  // namespace tiekit::bindings
