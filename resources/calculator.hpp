// YARN's two ways of weighing resources: by memory alone, or by dominant share (DRF).
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

#include "resources/resource.hpp"

namespace yarnsim {

enum class CalculatorKind : std::uint8_t { memory, dominant };

/// Follows DefaultResourceCalculator and DominantResourceCalculator, with Java's type at every step.
/// Whatever the memory calculator makes has one vcore, or none if it has no memory, and nothing of other types.
class Calculator {
 public:
  Calculator() = default;
  Calculator(CalculatorKind kind, std::size_t type_count) : kind_(kind), type_count_(type_count) {}

  bool is_dominant() const { return kind_ == CalculatorKind::dominant; }
  std::size_t type_count() const { return type_count_; }

  /// DRF compares all shares of `total`, from the largest down, and leaves out the types that it lacks.
  std::weak_ordering compare(const Resource& total, const Resource& a, const Resource& b) const {
    return is_dominant() ? compare_shares(total, a, b) : a.memory() <=> b.memory();
  }
  /// DRF compares the largest shares alone.
  std::weak_ordering compare_largest(const Resource& total, const Resource& a, const Resource& b) const;

  /// One whole operand, the left on a tie (Resources.min and max).
  Resource min(const Resource& total, const Resource& a, const Resource& b) const {
    return std::is_lteq(compare(total, a, b)) ? a : b;
  }
  Resource max(const Resource& total, const Resource& a, const Resource& b) const {
    return std::is_gteq(compare(total, a, b)) ? a : b;
  }
  bool is_positive(const Resource& total, const Resource& resource) const {
    return std::is_gt(compare(total, resource, {}));
  }

  bool fits(const Resource& smaller, const Resource& bigger) const {
    return is_dominant() ? fits_in(smaller, bigger) : smaller.memory() <= bigger.memory();
  }
  /// Whether count_fitting() is above zero.
  bool has_room(const Resource& available, const Resource& required) const;
  /// Types that `required` does not name do not count (computeAvailableContainers).
  std::int64_t count_fitting(const Resource& available, const Resource& required) const;

  /// The largest share of `total` in a, over that in b (divide).
  float divide(const Resource& total, const Resource& a, const Resource& b) const;
  /// The largest quotient of any type; 0/0 is 0.
  float ratio(const Resource& a, const Resource& b) const;

  /// Rounds an ask up to a multiple of the minimum, and caps it.
  Resource normalize(const Resource& ask, const Resource& minimum, const Resource& maximum) const;
  Resource round(const Resource& resource, const Resource& step, Rounding rounding) const;
  /// Multiplies, then rounds to a multiple of `step` (multiplyAndNormalizeUp and Down).
  Resource multiply(const Resource& resource, double factor, const Resource& step, Rounding rounding) const;
  /// divideAndCeil, in whole numbers or in float. Dividing by zero gives zero.
  Resource divide_up(const Resource& resource, std::int64_t divisor) const;
  Resource divide_up(const Resource& resource, float divisor) const;

  /// Questions about the types that this calculator looks at.
  bool any_zero(const Resource& resource) const;
  bool all_zero(const Resource& resource) const;
  bool any_positive(const Resource& resource) const;
  bool all_positive(const Resource& resource) const;

 private:
  std::size_t weighed_types() const { return is_dominant() ? type_count_ : 1; }
  std::weak_ordering compare_shares(const Resource& total, const Resource& a, const Resource& b) const;
  double largest_share(const Resource& total, const Resource& resource) const;
  Resource make(auto amount_of) const;
  bool any_type(auto test) const;

  CalculatorKind kind_ = CalculatorKind::memory;
  std::size_t type_count_ = 2;
};

}  // namespace yarnsim
