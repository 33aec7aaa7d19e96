// Load (Goh, Kahng and Kim 2001; Newman 2001): each node sends a unit to every other, and at each
// node it divides equally among the shortest ways back. By hops or positive arc values; no loops.
#pragma once

#include "core/csr.hpp"

namespace tiekit {

// Counts ordered pairs. With `prefer_direct`, a node whose arc from the sender is a shortest path
// passes nothing back along the detours that tie with it.
Buffer<double> load(const Csr& g, bool prefer_direct, Context& ctx);

}  // namespace tiekit
