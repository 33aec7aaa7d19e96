#include "bindings/bind.hpp"
#include "centrality/betweenness.hpp"
#include "centrality/hits.hpp"
#include "centrality/pagerank.hpp"

namespace tiekit::bindings {
namespace {

Buffer<double> weighted_betweenness(const Csr& g, bool on_arcs, bool endpoints,
                                    std::span<const double> sources,
                                    std::span<const double> targets, Context& ctx) {
  return betweenness(g, {on_arcs, endpoints, sources, targets}, ctx);
}

}  // namespace

TIEKIT_BINDINGS(centrality, m) {
  m.def("betweenness", kernel(&weighted_betweenness));
  m.def("sample_weights", kernel(&sample_weights));
  m.def("pagerank", kernel(&pagerank));
  m.def("hits", kernel(&hits));
}

}  // namespace tiekit::bindings
