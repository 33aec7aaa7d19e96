#include "bindings/bind.hpp"
#include "centrality/top_closeness.hpp"
#include "paths/chains.hpp"
#include "paths/distance_sums.hpp"
#include "paths/eccentricity.hpp"
#include "paths/hanging_trees.hpp"
#include "paths/local_efficiency.hpp"

namespace tiekit::bindings {

TIEKIT_BINDINGS(distances, m) {
  m.def("pluck_trees", kernel(&pluck_trees));
  m.def("regrow_trees", kernel(&regrow_trees));
  m.def("is_mostly_chains",
        kernel(+[](const Csr& g, Context& ctx) { return Chains::dominating(g, ctx).has_value(); }));
  m.def("distance_sums", kernel(&distance_sums));
  m.def("hop_histogram", kernel(&hop_histogram));
  m.def("count_within", kernel(&count_within));
  m.def("local_efficiency", kernel(&local_efficiency));
  m.def("eccentricities", kernel(&eccentricities));
  m.def("diameter", kernel(&diameter));
  m.def("radius", kernel(&radius));
  m.def("closeness_candidates", kernel(&closeness_candidates));
  m.def("closeness_contenders", kernel(&closeness_contenders));
}

}  // namespace tiekit::bindings
