#include "bindings/bind.hpp"
#include "overview/power_law.hpp"
#include "overview/robustness.hpp"

namespace tiekit::bindings {

TIEKIT_BINDINGS(overview, m) {
  m.def("fit_power_laws", kernel(&fit_power_laws));
  m.def("power_law_log_chances", kernel(&power_law_log_chances));
  m.def("removal_curves", kernel(&removal_curves));
  m.def("random_orders", kernel(&random_orders));
  m.def("adaptive_degree_order", kernel(&adaptive_degree_order));
}

}  // namespace tiekit::bindings
