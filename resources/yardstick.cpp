#include "resources/yardstick.hpp"

#include <limits>

namespace yarnsim {

Yardstick::Yardstick(const Calculator& calculator, const Resource& total)
    : is_usual_(calculator.is_dominant() && calculator.type_count() <= usual_resource_types && total.memory() > 0),
      calculator_(calculator),
      total_(total) {
  for (std::size_t type = 0; type < max_resource_types; ++type) {
    divisors_[type] = total[type] != 0 ? static_cast<double>(total[type]) : std::numeric_limits<double>::infinity();
  }
}

/// The dominant shares decide, unless they are equal or neither is above zero.
bool Yardstick::less_by_shares(const Resource& a, const Resource& b) const {
  const double of_a = largest_share(a);
  const double of_b = largest_share(b);
  return of_a != of_b ? of_a < of_b : std::is_lt(calculator_.compare(total_, a, b));
}

}  // namespace yarnsim
