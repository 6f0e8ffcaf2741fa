// Compares many resources against one total.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <compare>

#include "resources/calculator.hpp"

namespace yarnsim {

/// It answers just as the calculator does. Under DRF it first estimates both dominant shares without dividing, which
/// decides unless they are all but equal.
class Yardstick {
 public:
  Yardstick() = default;
  Yardstick(const Calculator& calculator, const Resource& total) : calculator_(calculator), total_(total) {
    can_estimate_ = calculator.is_dominant() && total.memory() > 0 && total.vcores() > 0;
    for (std::size_t type = 0; type < calculator.type_count(); ++type) {
      if (total[type] != 0) {
        units_[unit_count_++] = {type, 1 / static_cast<double>(total[type])};
      }
    }
  }

  const Resource& total() const { return total_; }

  [[gnu::always_inline]] bool less(const Resource& a, const Resource& b) const {
    if (can_estimate_) {
      const auto [of_a, of_b] = estimate_dominant_shares(a, b);
      if (std::abs(of_a - of_b) > margin_of_error * std::abs(of_a)) [[likely]] {
        return of_a < of_b;
      }
    }
    return std::is_lt(calculator_.compare(total_, a, b));
  }

  /// One whole operand, the left on a tie, so a limit can exceed a maximum in one type (Resources.min and max).
  const Resource& lesser(const Resource& a, const Resource& b) const { return less(b, a) ? b : a; }
  const Resource& greater(const Resource& a, const Resource& b) const { return less(a, b) ? b : a; }

 private:
  struct Unit {
    std::size_t type = 0;
    double share = 0;
  };

  static constexpr double margin_of_error = 1e-12;

  [[gnu::always_inline]] std::array<double, 2> estimate_dominant_shares(const Resource& a, const Resource& b) const {
    const auto of_memory_and_vcores = [&](const Resource& resource) {
      return std::max(static_cast<double>(resource.memory()) * units_[0].share,
                      static_cast<double>(resource.vcores()) * units_[1].share);
    };
    std::array<double, 2> shares{of_memory_and_vcores(a), of_memory_and_vcores(b)};
    for (std::size_t next = 2; next < unit_count_; ++next) {
      const auto [type, share] = units_[next];
      shares = {std::max(shares[0], static_cast<double>(a[type]) * share),
                std::max(shares[1], static_cast<double>(b[type]) * share)};
    }
    return shares;
  }

  Calculator calculator_;
  bool can_estimate_ = false;
  std::size_t unit_count_ = 0;
  std::array<Unit, max_resource_types> units_{};  // Of the types that the total has.
  Resource total_;
};

}  // namespace yarnsim
