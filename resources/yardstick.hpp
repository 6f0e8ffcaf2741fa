// Compares many resources against one total.
#pragma once

#include <algorithm>
#include <array>

#include "resources/calculator.hpp"

namespace yarnsim {

/// It answers just as the calculator does, with less work.
class Yardstick {
 public:
  Yardstick() = default;
  Yardstick(const Calculator& calculator, const Resource& total);

  /// A side that has less of no type needs no shares, and that nearly always decides.
  [[gnu::always_inline]] bool less(const Resource& a, const Resource& b) const {
    if (is_usual_) {
      if (a.memory() < b.memory() ? has_no_more(a, b) : has_no_more(b, a)) [[likely]] {
        return a.memory() < b.memory();
      }
    } else if (!calculator_.is_dominant()) {
      return a.memory() < b.memory();
    }
    return less_by_shares(a, b);
  }

  /// One whole operand, the left on a tie, so a limit can exceed a maximum in one type (Resources.min and max).
  [[gnu::always_inline]] const Resource& lesser(const Resource& a, const Resource& b) const {
    return less(b, a) ? b : a;
  }
  [[gnu::always_inline]] const Resource& greater(const Resource& a, const Resource& b) const {
    return less(a, b) ? b : a;
  }

  /// Under DRF, what Calculator::divide() takes of each side.
  double largest_share(const Resource& resource) const {
    double largest = 0;
    for (std::size_t type = 0; type < calculator_.type_count(); ++type) {
      largest = std::max(largest, static_cast<double>(resource[type]) / divisors_[type]);
    }
    return largest;
  }

 private:
  /// Of the usual types beside memory.
  [[gnu::always_inline]] static bool has_no_more(const Resource& a, const Resource& b) {
    static_assert(usual_resource_types == 4);
    return a[1] <= b[1] && a[2] <= b[2] && a[3] <= b[3];
  }
  bool less_by_shares(const Resource& a, const Resource& b) const;

  bool is_usual_ = false;  // DRF, with no type beyond the usual ones, and a total that has memory.
  Calculator calculator_;
  std::array<double, max_resource_types> divisors_{};  // Infinite for a type that the total lacks.
  Resource total_;
};

}  // namespace yarnsim
