// A sum that does not depend on the order of its terms, for totals that workers gather apart.
#pragma once

#include <cstdint>

namespace tiekit {

// Fixed point: terms are cut to multiples of 2^-62, and terms and total must stay below 2^63.
class ExactSum {
 public:
  void add(double term) {
    const auto whole = static_cast<std::int64_t>(term);
    const auto fraction = static_cast<std::int64_t>((term - static_cast<double>(whole)) * 0x1p62);
    total_ += Wide{whole} * (Wide{1} << 62) + fraction;
  }
  ExactSum& operator+=(const ExactSum& other) {
    total_ += other.total_;
    return *this;
  }
  double value() const { return static_cast<double>(total_) * 0x1p-62; }

 private:
  __extension__ using Wide = __int128;
  Wide total_ = 0;
};

}  // namespace tiekit
