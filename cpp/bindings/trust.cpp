#include "bindings/bind.hpp"
#include "trust/propagation.hpp"
#include "trust/tidal.hpp"

namespace tiekit::bindings {

TIEKIT_BINDINGS(trust, m) {
  py::class_<Propagation>(m, "Propagation", py::is_final())
      .def(py::init<double, double, double, double, int, double, bool, bool, int>());
  m.def("tidal_trust", kernel(&tidal_trust));
  m.def("propagate_trust", kernel(&propagate_trust));
  m.def("leave_one_out", kernel(&leave_one_out));
}

}  // namespace tiekit::bindings
