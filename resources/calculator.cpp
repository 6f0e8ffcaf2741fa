#include "resources/calculator.hpp"

namespace yarnsim {
namespace {

using Shares = std::array<double, max_resource_types>;

/// Truncates as Java does, so a negative amount rounds towards zero or past it.
Amount quotient_up(Amount amount, Amount divisor) {
  const auto padded = static_cast<std::uint64_t>(amount) + static_cast<std::uint64_t>(divisor - 1);
  return divisor == 0 ? 0 : static_cast<Amount>(padded) / divisor;
}

Amount round_to_step(Amount amount, Amount step, Rounding rounding) {
  if (step <= 1) {
    return amount;
  }
  return (rounding == Rounding::up ? quotient_up(amount, step) : amount / step) * step;
}

std::weak_ordering order_of(double a, double b) {
  if (a == b) {
    return std::weak_ordering::equivalent;
  }
  return a < b ? std::weak_ordering::less : std::weak_ordering::greater;
}

/// For a cluster with nothing in it: one side is greater only if it is smaller in no type.
std::weak_ordering compare_without_total(const Resource& a, const Resource& b) {
  return static_cast<int>(fits_in(b, a)) <=> static_cast<int>(fits_in(a, b));
}

std::weak_ordering compare_sorted_shares(const Resource& total, const Resource& a, const Resource& b) {
  Shares a_shares{};
  Shares b_shares{};
  std::ptrdiff_t count = 0;
  for (std::size_t type = 0; type < max_resource_types; ++type) {
    if (total[type] != 0) {
      *(a_shares.begin() + count) = static_cast<double>(a[type]) / static_cast<double>(total[type]);
      *(b_shares.begin() + count) = static_cast<double>(b[type]) / static_cast<double>(total[type]);
      ++count;
    }
  }
  // Picks out the largest shares that are left; the first pair nearly always decides.
  for (; count > 0; --count) {
    double& a_share = *std::max_element(a_shares.begin(), a_shares.begin() + count);
    double& b_share = *std::max_element(b_shares.begin(), b_shares.begin() + count);
    if (a_share != b_share) {
      return order_of(a_share, b_share);
    }
    a_share = *(a_shares.begin() + count - 1);
    b_share = *(b_shares.begin() + count - 1);
  }
  return std::weak_ordering::equivalent;
}

}  // namespace

Resource Calculator::make(auto amount_of) const {
  if (!is_dominant()) {
    const Amount memory = amount_of(memory_type);
    return {memory, memory > 0 ? 1 : 0};
  }
  Resource made;
  for (std::size_t type = 0; type < type_count_; ++type) {
    made[type] = amount_of(type);
  }
  return made;
}

bool Calculator::any_type(auto test) const {
  for (std::size_t type = 0; type < weighed_types(); ++type) {
    if (test(type)) {
      return true;
    }
  }
  return false;
}

std::weak_ordering Calculator::compare_shares(const Resource& total, const Resource& a, const Resource& b) const {
  // A side that has less of no type needs no division.
  bool a_has_more = false;
  bool b_has_more = false;
  for (std::size_t type = 0; type < type_count_; ++type) {
    if (total[type] != 0) {
      a_has_more |= a[type] > b[type];
      b_has_more |= a[type] < b[type];
    }
  }
  if (a_has_more != b_has_more) {
    return a_has_more ? std::weak_ordering::greater : std::weak_ordering::less;
  }
  if (a_has_more) {
    return compare_sorted_shares(total, a, b);
  }
  return total.is_zero() ? compare_without_total(a, b) : std::weak_ordering::equivalent;
}

double Calculator::largest_share(const Resource& total, const Resource& resource) const {
  double largest = 0;
  for (std::size_t type = 0; type < type_count_; ++type) {
    if (total[type] != 0) {
      largest = std::max(largest, static_cast<double>(resource[type]) / static_cast<double>(total[type]));
    }
  }
  return largest;
}

std::weak_ordering Calculator::compare_largest(const Resource& total, const Resource& a, const Resource& b) const {
  if (!is_dominant() || total.is_zero()) {
    return compare(total, a, b);
  }
  return order_of(largest_share(total, a), largest_share(total, b));
}

bool Calculator::has_room(const Resource& available, const Resource& required) const {
  return !any_type([&](std::size_t type) { return required[type] != 0 && available[type] < required[type]; });
}

std::int64_t Calculator::count_fitting(const Resource& available, const Resource& required) const {
  std::int64_t count = std::numeric_limits<std::int32_t>::max();
  for (std::size_t type = 0; type < weighed_types(); ++type) {
    if (required[type] != 0) {
      count = std::min(count, available[type] / required[type]);
    }
  }
  return count;
}

float Calculator::divide(const Resource& total, const Resource& a, const Resource& b) const {
  return is_dominant() ? static_cast<float>(largest_share(total, a) / largest_share(total, b)) : ratio(a, b);
}

float Calculator::ratio(const Resource& a, const Resource& b) const {
  const auto quotient = [&](std::size_t type) {
    return a[type] == 0 && b[type] == 0 ? 0.0F : static_cast<float>(a[type]) / static_cast<float>(b[type]);
  };
  if (!is_dominant()) {
    return quotient(memory_type);
  }
  float largest = 0;
  for (std::size_t type = 0; type < type_count_; ++type) {
    largest = std::max(largest, quotient(type));
  }
  return largest;
}

Resource Calculator::normalize(const Resource& ask, const Resource& minimum, const Resource& maximum) const {
  return make([&](std::size_t type) {
    return std::min(round_to_step(std::max(ask[type], minimum[type]), minimum[type], Rounding::up), maximum[type]);
  });
}

Resource Calculator::round(const Resource& resource, const Resource& step, Rounding rounding) const {
  return make([&](std::size_t type) { return round_to_step(resource[type], step[type], rounding); });
}

Resource Calculator::multiply(const Resource& resource, double factor, const Resource& step, Rounding rounding) const {
  return make([&](std::size_t type) {
    double product = static_cast<double>(resource[type]) * factor;
    if (rounding == Rounding::up) {
      // DRF narrows to float before its ceiling; the default adds a half (multiplyAndNormalizeUp).
      product = is_dominant() ? std::ceil(static_cast<double>(static_cast<float>(product))) : product + 0.5;
    }
    return round_to_step(truncated(product), step[type], rounding);
  });
}

Resource Calculator::divide_up(const Resource& resource, std::int64_t divisor) const {
  return make([&](std::size_t type) { return quotient_up(resource[type], divisor); });
}

Resource Calculator::divide_up(const Resource& resource, float divisor) const {
  return make([&](std::size_t type) {
    return divisor == 0 ? 0 : truncated(std::ceil(static_cast<double>(static_cast<float>(resource[type]) / divisor)));
  });
}

bool Calculator::any_zero(const Resource& resource) const {
  return any_type([&](std::size_t type) { return resource[type] == 0; });
}

bool Calculator::all_zero(const Resource& resource) const {
  return !any_type([&](std::size_t type) { return resource[type] != 0; });
}

bool Calculator::any_positive(const Resource& resource) const {
  return any_type([&](std::size_t type) { return resource[type] > 0; });
}

bool Calculator::all_positive(const Resource& resource) const {
  return !any_type([&](std::size_t type) { return resource[type] <= 0; });
}

}  // namespace yarnsim
