#include "scheduler/state/user_limit.hpp"

namespace yarnsim {

UserLimitFormula::UserLimitFormula(const Measures& measures, const Queue& queue, PartitionId partition)
    : measures_(&measures), partition_(partition), percent_(queue.user_limit_percent) {
  const Entitlement& entitlement = queue.in(partition);
  // Even the smallest queue counts as having one allocation.
  guarantee_ = measures.by(partition).greater(entitlement.guaranteed, measures.minimum_allocation);
  ceiling_ = queue.user_limit_factor == -1 || entitlement.guaranteed.is_zero()
                 ? measures.round(entitlement.maximum, Rounding::down)
                 : multiply(guarantee_, static_cast<double>(queue.user_limit_factor), Rounding::down);
}

Resource UserLimitFormula::among_active(SchedulingMode mode, float consumption, const Resource& used,
                                        float total_weight) const {
  return split(used + measures_->minimum_allocation, total_weight, current_capacity(consumption),
               mode == SchedulingMode::lend ? measures_->total(partition_) : ceiling_);
}

Resource UserLimitFormula::among_all(float consumption, float total_weight) const {
  const Resource capacity = current_capacity(consumption);
  return split(capacity, total_weight, capacity, ceiling_);
}

/// The guarantee, or above that, what is consumed and one allocation more.
Resource UserLimitFormula::current_capacity(float consumption) const {
  const Resource& step = measures_->minimum_allocation;
  const Resource consumed = measures_->calculator.multiply(measures_->total(partition_),
                                                           static_cast<double>(consumption), step, Rounding::up);
  return measures_->by(partition_).less(consumed, guarantee_) ? guarantee_ : consumed + step;
}

Resource UserLimitFormula::split(const Resource& amount, float total_weight, const Resource& capacity,
                                 const Resource& ceiling) const {
  const Calculator& calculator = measures_->calculator;
  const Yardstick& yardstick = measures_->by(partition_);
  const Resource even_split = calculator.divide_up(amount, total_weight);
  const Resource promised = calculator.percent_up(capacity, percent_);
  return measures_->round(yardstick.lesser(yardstick.greater(even_split, promised), ceiling), Rounding::up);
}

}  // namespace yarnsim
