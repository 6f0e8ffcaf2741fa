#include "scheduler/causes/rulings.hpp"

#include "scheduler/allocation/limits.hpp"

namespace yarnsim {

bool has_own_maximum(const Measures& measures, const QueueState& queue, PartitionId partition) {
  return queue.parent != nullptr && !measures.fits(queue.parent->in(partition).maximum, queue.in(partition).maximum);
}

Ruling ruling_of_maximum(const Measures& measures, const QueueState& queue, PartitionId partition,
                         const Resource& size) {
  const QueueShare& share = queue.in(partition);
  if (fits_under(measures, share.used, size, share.maximum)) {
    return {};
  }
  const Resource& above = queue.parent->in(partition).maximum;
  const Resource own_maximum = Resource::of_each([&](std::size_t type) {
    return share.maximum[type] < above[type] ? share.maximum[type] : std::numeric_limits<Amount>::max();
  });
  if (fits_under(measures, share.used, size, own_maximum)) {
    return {};
  }
  const bool is_by_reservations = fits_under(measures, share.used - share.reserved, size, own_maximum);
  return Ruling::of(is_by_reservations ? Condition::reserved : Condition::over_queue_maximum);
}

/// If the ask fits in the guarantee and not in the partition, others must have borrowed. If only a part of it fits,
/// that follows only when nothing at all is left.
Ruling ruling_of_guarantee(const Measures& measures, const QueueShare& leaf, const Resource& owed,
                           const Resource& size) {
  if (is_barred(leaf)) {
    return Ruling::of(Condition::barred);
  }
  if (owed.memory() <= 0) {
    return {};
  }
  if (measures.calculator.has_room(owed, size)) {
    return {Condition::lent_out, {Condition::exhausted, Condition::too_little}};
  }
  const Resource a_little = Resource::of_each([&](std::size_t type) { return std::min<Amount>(size[type], 1); });
  return measures.calculator.has_room(owed, a_little) ? Ruling{Condition::lent_out, {Condition::exhausted}} : Ruling{};
}

Ruling ruling_of_user_limit(const Measures& measures, const User& user, PartitionId partition, const Resource& limit) {
  if (!is_over_user_limit(measures, user, partition, limit)) {
    return {};
  }
  const UserShare& share = user.in(partition);
  const bool is_by_reservations = !share.reserved.is_zero() && !measures.less(limit, share.used - share.reserved);
  return Ruling::of(is_by_reservations ? Condition::reserved : Condition::over_user_limit);
}

}  // namespace yarnsim
