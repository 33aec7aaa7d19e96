#include "layout/layout.hpp"

#include "bindings/bind.hpp"

namespace tiekit::bindings {

TIEKIT_BINDINGS(layout, m) {
  m.def("force", kernel(&force_layout));
  m.def("spectral", kernel(&spectral_layout));
  m.def("grouped", kernel(&grouped_layout));
}

}  // namespace tiekit::bindings
