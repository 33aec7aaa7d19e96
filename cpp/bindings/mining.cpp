#include "bindings/bind.hpp"
#include "classify/greedy_colors.hpp"
#include "entities/jaro_winkler.hpp"
#include "entities/rare_triangles.hpp"
#include "entities/resolution.hpp"
#include "features/chosen_statistics.hpp"
#include "features/set_statistics.hpp"
#include "patterns/colors.hpp"
#include "patterns/frequent.hpp"

namespace tiekit::bindings {

TIEKIT_BINDINGS(mining, m) {
  m.def("ball_statistics", kernel(&ball_statistics));
  m.def("pair_statistics", kernel(&pair_statistics));
  m.def("friend_statistics", kernel(&friend_statistics));
  m.def("chosen_statistics", kernel(&chosen_statistics));
  m.def("greedy_colors", kernel(&greedy_colors));
  m.def("jaro_winkler", kernel(&jaro_winkler));
  m.def("rare_triangles", kernel(&rare_triangles));
  m.def("resolve_references", kernel(&resolve_references));
  m.def("frequent_patterns", kernel(&patterns::frequent_patterns));
  m.def("find_patterns", kernel(&patterns::find_patterns));
  m.def("refine_colors", kernel(&patterns::refine_colors));
}

}  // namespace tiekit::bindings
