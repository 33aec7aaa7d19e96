#include "bindings/bind.hpp"
#include "extract/overlaps.hpp"
#include "extract/topics.hpp"
#include "extract/windows.hpp"

namespace tiekit::bindings {

TIEKIT_BINDINGS(extract, m) {
  py::class_<PairRule>(m, "PairRule", py::is_final()).def(py::init<double, NodeId, EdgeId>());
  py::class_<TopicSettings>(m, "TopicSettings", py::is_final())
      .def(
          py::init<NodeId, NodeId, NodeId, NodeId, double, double, double, double, bool, NodeId>());

  m.def("product_pairs", kernel(&product_pairs));
  m.def("block_pairs", kernel(&block_pairs));
  m.def("agreeing_pairs", kernel(&agreeing_pairs));
  m.def("belief_overlaps", kernel(&belief_overlaps));
  m.def("window_members", kernel(&window_members));
  m.def("sample_topics", kernel(&sample_topics));
}

}  // namespace tiekit::bindings
