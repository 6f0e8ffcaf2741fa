// Compares many resources against one total.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <compare>

#include "resources/calculator.hpp"

namespace yarnsim {

/// It answers just as the calculator does. It first estimates both dominant shares without dividing, which decides
/// unless they are all but equal.
class Yardstick {
 public:
  Yardstick() = default;
  Yardstick(const Calculator& calculator, const Resource& total) : calculator_(calculator), total_(total) {
    if (!calculator.is_dominant()) {
      share_of_one_[memory_type] = 1;
      return;
    }
    for (std::size_t type = 0; type < max_resource_types; ++type) {
      share_of_one_[type] = total[type] > 0 ? 1 / static_cast<double>(total[type]) : 0;
    }
  }

  [[gnu::always_inline]] bool less(const Resource& a, const Resource& b) const {
    const double of_a = estimate_share(a);
    const double of_b = estimate_share(b);
    if (std::abs(of_a - of_b) > margin_of_error * std::abs(of_a)) [[likely]] {
      return of_a < of_b;
    }
    return std::is_lt(calculator_.compare(total_, a, b));
  }

  /// One whole operand, the left on a tie, so a limit can exceed a maximum in one type (Resources.min and max).
  [[gnu::always_inline]] const Resource& lesser(const Resource& a, const Resource& b) const {
    return less(b, a) ? b : a;
  }
  const Resource& greater(const Resource& a, const Resource& b) const { return less(a, b) ? b : a; }

 private:
  static constexpr double margin_of_error = 1e-12;
  static constexpr std::size_t usual_types = 3;

  /// A type that does not count gives 0. That can make two negative shares look equal, but never swaps two.
  [[gnu::always_inline]] double estimate_share(const Resource& resource) const {
    const auto in = [&](std::size_t type) { return static_cast<double>(resource[type]) * share_of_one_[type]; };
    double share = std::max(std::max(in(0), in(1)), in(2));
    for (std::size_t type = usual_types; type < calculator_.type_count(); ++type) [[unlikely]] {
      share = std::max(share, in(type));
    }
    return share;
  }

  std::array<double, max_resource_types> share_of_one_{};
  Calculator calculator_;
  Resource total_;
};

}  // namespace yarnsim
