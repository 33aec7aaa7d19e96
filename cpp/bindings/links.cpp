#include <pybind11/native_enum.h>
#include <pybind11/stl.h>

#include "bindings/bind.hpp"
#include "links/attachment.hpp"
#include "links/dense_rows.hpp"
#include "links/overlap.hpp"
#include "links/pair_flows.hpp"
#include "links/siblings.hpp"
#include "links/simrank.hpp"
#include "links/three_steps.hpp"
#include "links/walk_ends.hpp"
#include "links/walk_systems.hpp"
#include "traversal/pair_hops.hpp"

namespace tiekit::bindings {

TIEKIT_BINDINGS(links, m) {
  py::native_enum<OverlapKind>(m, "OverlapKind", "enum.Enum")
      .value("COMMON", OverlapKind::kCommon)
      .value("JACCARD", OverlapKind::kJaccard)
      .value("ADAMIC_ADAR", OverlapKind::kAdamicAdar)
      .value("RESOURCE", OverlapKind::kResource)
      .finalize();

  m.def("overlap_scores", kernel(&overlap_scores));
  m.def("top_overlap", kernel(&top_overlap));
  m.def("top_overlap_of_each", kernel(&top_overlap_of_each));
  m.def("tally_overlap", kernel(&tally_overlap));
  m.def("three_step_scores", kernel(&three_step_scores));
  m.def("top_three_steps", kernel(&top_three_steps));
  m.def("top_three_steps_of_each", kernel(&top_three_steps_of_each));
  m.def("tally_three_steps", kernel(&tally_three_steps));
  m.def("attachment_scores", kernel(&attachment_scores));
  m.def("top_attachment", kernel(&top_attachment));
  m.def("top_attachment_of_each", kernel(&top_attachment_of_each));
  m.def("best_in_rows", kernel(&best_in_rows));
  m.def("best_in_each_row", kernel(&best_in_each_row));
  m.def("tally_rows", kernel(&tally_rows));
  m.def("merge_links", kernel(&merge_links));
  m.def("pair_flows", kernel(&pair_flows));
  m.def("flow_tree", kernel(&flow_tree));
  m.def("flow_rows", kernel(&flow_rows));
  m.def("pair_hops", kernel(&pair_hops));
  m.def("first_siblings", kernel(&first_siblings));
  m.def("count_walks", kernel(&count_walks));
  m.def("solve_walks", kernel(&solve_walks));
  m.def("few_nearby", kernel(&few_nearby));
  m.def("simrank", kernel(&simrank));
}

}  // namespace tiekit::bindings
