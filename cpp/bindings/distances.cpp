#include "bindings/bind.hpp"
#include "centrality/top_closeness.hpp"
#include "paths/distance_sums.hpp"
#include "paths/eccentricity.hpp"

namespace tiekit::bindings {

TIEKIT_BINDINGS(distances, m) {
  m.def("distance_totals", kernel(&distance_totals));
  m.def("distance_sums", kernel(&distance_sums));
  m.def("hop_histogram", kernel(&hop_histogram));
  m.def("count_within", kernel(&count_within));
  m.def("local_efficiency", kernel(&local_efficiency));
  m.def("eccentricities", kernel(&eccentricities));
  m.def("diameter", kernel(&diameter));
  m.def("radius", kernel(&radius));
  m.def("closeness_contenders", kernel(&closeness_contenders));
}

}  // namespace tiekit::bindings
