// Compares resources as shares of a whole that need not be the cluster.
#pragma once

#include <compare>

#include "resources/calculator.hpp"

namespace yarnsim::preemption {

/// Preemption weighs siblings against their parent's ideal, and under DRF that can be negative in a type.
class Scale {
 public:
  Scale(const Calculator& calculator, const Resource& whole)
      : calculator_(calculator), whole_(whole), has_negatives_(calculator.is_dominant() && !fits_in({}, whole)) {}

  const Calculator& calculator() const { return calculator_; }
  const Resource& whole() const { return whole_; }

  bool less(const Resource& a, const Resource& b) const {
    return std::is_lt(has_negatives_ ? calculator_.compare(mirrored(whole_), mirrored(a), mirrored(b))
                                     : calculator_.compare(whole_, a, b));
  }
  bool is_positive(const Resource& resource) const { return less({}, resource); }
  /// One whole operand, the left on a tie.
  Resource lesser(const Resource& a, const Resource& b) const { return less(b, a) ? b : a; }
  Resource greater(const Resource& a, const Resource& b) const { return less(a, b) ? b : a; }
  float divide(const Resource& a, const Resource& b) const { return calculator_.divide(whole_, a, b); }

 private:
  /// The same shares, of a whole that the calculator can take.
  Resource mirrored(const Resource& resource) const {
    return Resource::of_each([&](std::size_t type) { return whole_[type] < 0 ? -resource[type] : resource[type]; });
  }

  Calculator calculator_;
  Resource whole_;
  bool has_negatives_;
};

inline Resource without_negatives(const Resource& resource) { return max_by_type(resource, {}); }

}  // namespace yarnsim::preemption
