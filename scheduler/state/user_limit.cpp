#include "scheduler/state/user_limit.hpp"

namespace yarnsim {
namespace {

/// Even the smallest queue counts as having one allocation.
Resource floored_guarantee(const Measures& measures, const UserLimitInputs& inputs) {
  return measures.calculator.max(measures.total(inputs.partition), inputs.queue.in(inputs.partition).guaranteed,
                                 measures.minimum_allocation);
}

/// The guarantee, or above that, what is consumed and one allocation more.
Resource current_capacity(const Measures& measures, const UserLimitInputs& inputs) {
  const Resource& total = measures.total(inputs.partition);
  const Resource guarantee = floored_guarantee(measures, inputs);
  const Resource consumed = measures.calculator.multiply(total, static_cast<double>(inputs.consumption),
                                                         measures.minimum_allocation, Rounding::up);
  const bool below_guarantee = std::is_lt(measures.calculator.compare(total, consumed, guarantee));
  return below_guarantee ? guarantee : consumed + measures.minimum_allocation;
}

Resource limit_from_split(const Measures& measures, const UserLimitInputs& inputs, const Resource& capacity,
                          const Resource& to_split, float total_weight) {
  const Calculator& calculator = measures.calculator;
  const Resource& total = measures.total(inputs.partition);
  const Resource even_split = calculator.divide_up(to_split, total_weight);
  const Resource promised = calculator.divide_up(
      multiply(capacity, static_cast<double>(inputs.queue.user_limit_percent), Rounding::down), std::int64_t{100});
  const Resource limit = calculator.max(total, even_split, promised);
  return measures.round(calculator.min(total, limit, user_limit_ceiling(measures, inputs)), Rounding::up);
}

}  // namespace

Resource user_limit_ceiling(const Measures& measures, const UserLimitInputs& inputs) {
  if (inputs.mode == SchedulingMode::lend) {
    return measures.total(inputs.partition);
  }
  const Entitlement& entitlement = inputs.queue.in(inputs.partition);
  if (inputs.queue.user_limit_factor == -1 || entitlement.guaranteed.is_zero()) {
    return measures.round(entitlement.maximum, Rounding::down);
  }
  return multiply(floored_guarantee(measures, inputs), static_cast<double>(inputs.queue.user_limit_factor),
                  Rounding::down);
}

Resource limit_among_active_users(const Measures& measures, const UserLimitInputs& inputs, const Resource& used,
                                  float total_weight) {
  return limit_from_split(measures, inputs, current_capacity(measures, inputs), used + measures.minimum_allocation,
                          total_weight);
}

Resource limit_among_all_users(const Measures& measures, const UserLimitInputs& inputs, float total_weight) {
  const Resource capacity = current_capacity(measures, inputs);
  return limit_from_split(measures, inputs, capacity, capacity, total_weight);
}

}  // namespace yarnsim
