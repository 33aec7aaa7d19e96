// Turns a kernel into a Python function, so that each costs one statement:
//
//   TIEKIT_BINDINGS(structure, m) { m.def("core_number", kernel(&core_number)); }
//
// A kernel's last parameter is Context&, for which Python passes a Run. The GIL is released.
//   in:   std::span<const T> takes an array, of any shape, as T; NodePair takes (m, 2) int32.
//   out:  Buffer<T> and std::vector<T> become arrays without a copy; tuples go item by item.
// Anything else follows pybind11's rules.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>

#include <span>
#include <tuple>
#include <type_traits>
#include <utility>

#include "core/csr.hpp"

namespace tiekit::bindings {

namespace py = pybind11;

// The NumPy element that T is made of.
template <class T>
using Scalar = std::conditional_t<std::is_same_v<T, NodePair>, NodeId, T>;
template <class T>
inline constexpr py::ssize_t kColumns = std::is_same_v<T, NodePair> ? 2 : 1;

template <class T>
struct Argument {
  using Python = T;
  static T get(T value) { return std::forward<T>(value); }
};

template <class T>
struct Argument<std::span<const T>> {
  using Python = const py::array_t<Scalar<T>, py::array::c_style | py::array::forcecast>&;
  static std::span<const T> get(Python array) {
    return {reinterpret_cast<const T*>(array.data()),
            static_cast<std::size_t>(array.size() / kColumns<T>)};
  }
};

template <class T>
py::object to_python(T value) {
  return py::cast(std::move(value));
}

inline py::object to_python(const std::string& text) { return py::str(text); }

template <class T, class Allocator>
py::object to_python(std::vector<T, Allocator> items) {
  using Items = std::vector<T, Allocator>;
  auto owned = std::make_unique<Items>(std::move(items));
  const py::capsule owner(owned.get(), [](void* held) { delete static_cast<Items*>(held); });
  const Items& kept = *owned.release();
  std::vector<py::ssize_t> shape{std::ssize(kept)};
  if (kColumns<T> > 1) shape.push_back(kColumns<T>);
  return py::array(py::dtype::of<Scalar<T>>(), std::move(shape), kept.data(), owner);
}

template <class... Ts>
py::object to_python(std::tuple<Ts...> items) {
  return std::apply([](Ts&... item) { return py::make_tuple(to_python(std::move(item))...); },
                    items);
}

// Runs `work` without the GIL, with the threads and progress of `run`, and answers Ctrl-C.
void run_released(py::handle run, const std::function<void(Context&)>& work);

template <class Parameters, class Function, std::size_t... kIndex>
auto wrap(Function function, std::index_sequence<kIndex...> /*all but the Context*/) {
  return [function](typename Argument<std::tuple_element_t<kIndex, Parameters>>::Python... args,
                    py::handle run) {
    const auto call = [&](Context& ctx) {
      return function(Argument<std::tuple_element_t<kIndex, Parameters>>::get(args)..., ctx);
    };
    std::optional<std::invoke_result_t<decltype(call), Context&>> result;
    run_released(run, [&](Context& ctx) { result.emplace(call(ctx)); });
    return result ? to_python(std::move(*result)) : py::none();
  };
}

template <class Result, class... Parameters>
auto kernel(Result (*function)(Parameters...)) {
  return wrap<std::tuple<Parameters...>>(function,
                                         std::make_index_sequence<sizeof...(Parameters) - 1>{});
}

// Queues `define` to fill the submodule tiekit._core.<name> at import.
bool add_submodule(const char* name, void (*define)(py::module_&)) noexcept;

}  // namespace tiekit::bindings

#define TIEKIT_BINDINGS(name, module)                                    \
  static void define_##name(py::module_&);                               \
  static const bool added_##name = add_submodule(#name, &define_##name); \
  static void define_##name(py::module_&(module))
