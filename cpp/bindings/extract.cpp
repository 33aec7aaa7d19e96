#include "bindings/bind.hpp"
#include "extract/krylov.hpp"
#include "extract/overlaps.hpp"
#include "extract/topics.hpp"
#include "extract/windows.hpp"

namespace tiekit::bindings {

namespace {

MatrixProduct matrix_product(const Csr& matrix, bool gram, Context& ctx) {
  return {matrix, gram, ctx};
}

Buffer<double> times(MatrixProduct& product, std::span<const double> x, Context& ctx) {
  return product.times(x, ctx);
}

using Rows = py::array_t<double, py::array::c_style>;
using Numbers = Argument<std::span<const double>>;

std::span<double> entries(Rows& rows) {
  return {rows.mutable_data(), static_cast<std::size_t>(rows.size())};
}

}  // namespace

TIEKIT_BINDINGS(extract, m) {
  py::class_<PairRule>(m, "PairRule", py::is_final()).def(py::init<double, NodeId, EdgeId>());
  py::class_<TopicSettings>(m, "TopicSettings", py::is_final())
      .def(
          py::init<NodeId, NodeId, NodeId, NodeId, double, double, double, double, bool, NodeId>());

  py::class_<MatrixProduct>(m, "MatrixProduct", py::is_final())
      .def_static("of", kernel(&matrix_product))
      .def("times", kernel(&times));

  // These two write to their rows.
  m.def("extend_basis", [](Rows& rows, Numbers::Python x, py::handle run) {
    const std::span<double> basis = entries(rows);
    std::tuple<double, double> found;
    run_released(run, [&](Context& ctx) { found = extend_basis(basis, Numbers::get(x), ctx); });
    return found;
  });
  m.def("mix_rows", [](Rows& rows, Numbers::Python shares, py::handle run) {
    const std::span<double> basis = entries(rows);
    run_released(run,
                 [&](Context& ctx) { mix_rows(basis, rows.shape(0), Numbers::get(shares), ctx); });
  });

  m.def("matrix_arcs", kernel(&matrix_arcs));
  m.def("product_pairs", kernel(&product_pairs));
  m.def("block_pairs", kernel(&block_pairs));
  m.def("agreeing_pairs", kernel(&agreeing_pairs));
  m.def("belief_overlaps", kernel(&belief_overlaps));
  m.def("window_members", kernel(&window_members));
  m.def("sample_topics", kernel(&sample_topics));
}

}  // namespace tiekit::bindings
