// A parser's columns reach Python as a list of (key, owners, beginnings, ends).
#pragma once

#include "bindings/bind.hpp"
#include "io/keyed_cells.hpp"

namespace tiekit::io {

// In this namespace, so that the templates of bind.hpp find it.
inline pybind11::object to_python(KeyedColumns columns) {
  pybind11::list listed;
  for (auto& [key, owners, begins, ends] : columns) {
    listed.append(bindings::to_python(
        std::tuple(std::move(key), std::move(owners), std::move(begins), std::move(ends))));
  }
  return listed;
}

}  // namespace tiekit::io
