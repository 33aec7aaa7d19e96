#include "bindings/bind.hpp"
#include "community/cnm.hpp"
#include "community/merge_tree.hpp"
#include "community/modularity.hpp"
#include "community/multilevel.hpp"

namespace tiekit::bindings {

TIEKIT_BINDINGS(community, m) {
  m.def("modularity", kernel(&modularity));
  m.def("cnm", kernel(&cnm));
  m.def("apply_merges", kernel(&apply_merges));
  m.def("merge_sizes", kernel(&merge_sizes));
  m.def("merge_modularities", kernel(&merge_modularities));
  m.def("multilevel", kernel(&multilevel));
}

}  // namespace tiekit::bindings
