// The extension module: the shared types, the bridge to Run, and the domains' submodules.
#include <pybind11/native_enum.h>

#include "bindings/bind.hpp"
#include "core/build.hpp"
#include "core/simd.hpp"
#include "core/threads.hpp"

namespace tiekit::bindings {
namespace {

using Submodule = std::pair<const char*, void (*)(py::module_&)>;

std::vector<Submodule>& submodules() {
  static std::vector<Submodule> queued;
  return queued;
}

// A read-only view of one of the graph's arrays, which keeps the graph alive.
template <class T>
auto view_of(std::span<const T> (Csr::*array)() const) {
  return [array](const py::object& self) {
    const std::span<const T> items = (self.cast<const Csr&>().*array)();
    py::array_t<T> view(std::ssize(items), items.data(), self);
    view.attr("setflags")(false);
    return view;
  };
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): out of memory while loading cannot be answered.
bool add_submodule(const char* name, void (*define)(py::module_&)) noexcept {
  submodules().emplace_back(name, define);
  return true;
}

void run_released(py::handle run, const std::function<void(Context&)>& work) {
  bool reported = false;
  Context ctx(run.attr("threads").cast<int>(), [&](double done) {
    const py::gil_scoped_acquire locked;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    reported = true;
    run.attr("report")(done);
  });
  try {
    const py::gil_scoped_release unlocked;
    work(ctx);
  } catch (...) {
    if (reported) run.attr("finish")(false);
    throw;
  }
  run.attr("finish")(true);
}

PYBIND11_MODULE(_core, m) {
  py::register_exception<ConvergenceError>(m, "ConvergenceError", PyExc_RuntimeError).doc() =
      "An iteration did not reach its tolerance, so there is no answer to give.";

  py::class_<Csr>(m, "Csr", py::is_final())
      .def_property_readonly("num_nodes", &Csr::num_nodes)
      .def_property_readonly("num_arcs", &Csr::num_arcs)
      .def_property_readonly("directed", &Csr::directed)
      .def_property_readonly("weighted", &Csr::weighted)
      .def_property_readonly("offsets", view_of(&Csr::offsets))
      .def_property_readonly("targets", view_of(&Csr::targets))
      .def_property_readonly("values", view_of(&Csr::values));

  py::native_enum<Combine>(m, "Combine", "enum.Enum")
      .value("SUM", Combine::kSum)
      .value("MIN", Combine::kMin)
      .value("CHANCE", Combine::kChance)
      .finalize();

  m.def("default_threads", &default_threads);
  m.def("simd_level", [] { return static_cast<int>(simd_level()); });
  m.def("set_simd_level", [](int level) { set_simd_level(static_cast<SimdLevel>(level)); });

  for (const auto& [name, define] : submodules()) {
    py::module_ submodule = m.def_submodule(name);
    define(submodule);
  }
}

}  // namespace tiekit::bindings
