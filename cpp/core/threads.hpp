// How many threads a call gets when it names no number.
#pragma once

namespace tiekit {

// TIEKIT_NUM_THREADS, else OMP_NUM_THREADS, else the CPUs that the process may use, within its
// container's quota. Throws std::invalid_argument if the variable is not a positive number.
int default_threads();

}  // namespace tiekit
