// A parser's columns reach Python as a list of (key, owners, beginnings, ends).
#pragma once

#include "bindings/bind.hpp"
#include "io/keyed_cells.hpp"

namespace tiekit::io {

// In this namespace, so that the templates of bind.hpp find it.
inline pybind11::object to_python(KeyedColumns columns) {
  pybind11::list listed;
  for (auto& [key, owners, begins, ends] : columns) {
    using bindings::to_python;
    listed.append(pybind11::make_tuple(key, to_python(std::move(owners)),
                                       to_python(std::move(begins)), to_python(std::move(ends))));
  }
  return listed;
}

}  // namespace tiekit::io
