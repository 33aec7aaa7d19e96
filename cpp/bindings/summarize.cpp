#include "bindings/bind.hpp"
#include "summarize/chains.hpp"
#include "summarize/connection.hpp"
#include "summarize/cut_off.hpp"
#include "summarize/medians.hpp"
#include "summarize/sampling.hpp"

namespace tiekit::bindings {

TIEKIT_BINDINGS(summarize, m) {
  m.def("candidate_nodes", kernel(&candidate_nodes));
  m.def("settle_voltages", kernel(&settle_voltages));
  m.def("connecting_paths", kernel(&connecting_paths));
  m.def("sample_edges", kernel(&sample_edges));
  m.def("sample_walk", kernel(&sample_walk));
  m.def("sample_fire", kernel(&sample_fire));
  m.def("sample_neighbors", kernel(&sample_neighbors));
  m.def("nearest_medians", kernel(&nearest_medians));
  m.def("better_medians", kernel(&better_medians));
  m.def("chain_sums", kernel(&chain_sums));
  m.def("contacts_cut_off", kernel(&contacts_cut_off));
}

}  // namespace tiekit::bindings
