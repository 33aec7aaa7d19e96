#include "bindings/bind.hpp"
#include "search/greedy.hpp"
#include "search/high_degree.hpp"
#include "search/identity_network.hpp"
#include "search/referral.hpp"

namespace tiekit::bindings {

TIEKIT_BINDINGS(search, m) {
  py::class_<Referrals>(m, "Referrals", py::is_final())
      .def(py::init<double, double, NodeId, NodeId, NodeId>());
  m.def("random_pairs", kernel(&random_pairs));
  m.def("greedy_routes", kernel(&greedy_routes));
  m.def("identity_network", kernel(&identity_network));
  m.def("identity_routes", kernel(&identity_routes));
  m.def("high_degree_walks", kernel(&high_degree_walks));
  m.def("referral_search", kernel(&referral_search));
}

}  // namespace tiekit::bindings
