#include "bindings/bind.hpp"
#include "spread/adoption.hpp"
#include "spread/celf.hpp"
#include "spread/coverage.hpp"
#include "spread/epidemic.hpp"
#include "spread/influence.hpp"
#include "spread/reverse_sets.hpp"
#include "spread/simulate.hpp"

namespace tiekit::bindings {

TIEKIT_BINDINGS(spread, m) {
  py::class_<Disease>(m, "Disease", py::is_final())
      .def(py::init<double, double, double, bool, bool, bool, double>());
  m.def("in_shares", kernel(&in_shares));
  m.def("incoming_influence", kernel(&incoming_influence));
  m.def("threshold_starts", kernel(&threshold_starts));
  m.def("cascade_trials", kernel(&cascade_trials));
  m.def("seed_gains", kernel(&seed_gains));
  m.def("cascade_rounds", kernel(&cascade_rounds));
  m.def("fixed_threshold_rounds", kernel(&fixed_threshold_rounds));
  m.def("celf", kernel(&celf));
  m.def("reverse_table", kernel(&reverse_table));
  m.def("reverse_sets", kernel(&reverse_sets));
  m.def("cover_sets", kernel(&cover_sets));
  m.def("sets_added", kernel(&sets_added));
  m.def("epidemic_trials", kernel(&epidemic_trials));
  m.def("outbreak", kernel(&outbreak));
  m.def("adoption_trials", kernel(&adoption_trials));
}

}  // namespace tiekit::bindings
