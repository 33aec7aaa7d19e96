#include "bindings/bind.hpp"
#include "centrality/betweenness.hpp"
#include "centrality/hits.hpp"
#include "centrality/pagerank.hpp"

namespace tiekit::bindings {
namespace {

// Exact sums cross into Python as pairs of 64-bit words.
template <class To, class From>
Buffer<To> same_bytes(std::span<const From> from) {
  Buffer<To> to(from.size_bytes() / sizeof(To));
  std::ranges::copy(std::as_bytes(from), std::as_writable_bytes(std::span(to)).begin());
  return to;
}

BetweennessPlan plan(const Csr& g, bool on_arcs, bool endpoints, std::span<const double> sources,
                     std::span<const double> targets, Context& ctx) {
  return {g, {on_arcs, endpoints, sources, targets}, ctx};
}

Buffer<std::int64_t> totals(const BetweennessPlan& plan, std::int64_t first, std::int64_t last,
                            Context& ctx) {
  return same_bytes<std::int64_t, ExactSum>(plan.run(first, last, ctx));
}

Buffer<std::int64_t> add_totals(std::span<const std::int64_t> parts, std::size_t count,
                                Context& /*ctx*/) {
  Buffer<ExactSum> sums = same_bytes<ExactSum>(parts);
  const std::size_t size = sums.size() / count;
  for (std::size_t i = sums.size(); i-- > size;) sums[i - size] += sums[i];
  return same_bytes<std::int64_t, ExactSum>(std::span(sums).first(size));
}

Buffer<double> scores(const BetweennessPlan& plan, std::span<const std::int64_t> totals,
                      Context& ctx) {
  return plan.scores(same_bytes<ExactSum>(totals), ctx);
}

}  // namespace

TIEKIT_BINDINGS(centrality, m) {
  py::class_<BetweennessPlan>(m, "BetweennessPlan", py::is_final())
      .def_property_readonly("num_batches", &BetweennessPlan::num_batches);

  m.def("betweenness_plan", kernel(&plan));
  m.def("betweenness_totals", kernel(&totals));
  m.def("add_totals", kernel(&add_totals));
  m.def("betweenness_scores", kernel(&scores));
  m.def("sample_weights", kernel(&sample_weights));
  m.def("pagerank", kernel(&pagerank));
  m.def("hits", kernel(&hits));
}

}  // namespace tiekit::bindings
