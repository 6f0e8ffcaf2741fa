// The checks on queues and users that stand between a heartbeat and an application. None has a side effect.
#pragma once

#include "scheduler/allocation/allocator.hpp"
#include "scheduler/state/scheduler_state.hpp"

namespace yarnsim {

/// What a parent's children may add between them, given the limit that it was handed (getResourceLimitsOfChild).
inline Resource room_for_children(const Measures& measures, const QueueShare& parent, const Resource& limit) {
  return measures.lesser(limit, parent.maximum) - (parent.used - parent.killable_total);
}

inline Resource limit_of_child(const Measures& measures, const QueueShare& child, const Resource& room) {
  return measures.round(room + child.used, Rounding::down);
}

/// The limit that binds: the one handed down, or the queue's own maximum. A lent partition is open to all.
inline const Resource& binding_limit(const Measures& measures, const QueueState& queue, const Pass& pass,
                                     const Resource& limit) {
  return pass.mode == SchedulingMode::lend ? measures.total(pass.partition)
                                           : measures.lesser(queue.in(pass.partition).maximum, limit);
}

/// A queue is blocked at its limit, unless giving up `releasable` would take it below (canAssignToThisQueue).
inline bool is_below_limit(const SchedulerState& state, const Resource& used, const Resource& limit,
                           const Resource& releasable) {
  const Measures& measures = state.measures;
  return measures.less(used, limit) ||
         (state.settings().allocation.continue_looking && measures.less(used - releasable, limit));
}

/// It reads its reservations from its metrics, which know only memory and vcores of the unlabelled partition
/// (AbstractParentQueue.assignContainers).
inline bool parent_is_below_limit(const SchedulerState& state, const QueueState& parent, const Pass& pass,
                                  const Resource& limit) {
  const QueueShare& share = parent.in(pass.partition);
  const Resource used = share.used - share.killable_total;
  const Resource& binding = binding_limit(state.measures, parent, pass, limit);
  const Resource& reserved = parent.in(unlabelled).reserved;
  return is_below_limit(state, used, binding, {reserved.memory(), reserved.vcores()});
}

/// Whether no limit from above would let the leaf grow: it is at its maximum, with no reservation to give up.
inline bool is_at_own_maximum(const Measures& measures, const LeafQueue& leaf, const Pass& pass) {
  const QueueShare& share = leaf.in(pass.partition);
  return pass.mode == SchedulingMode::own_partition && leaf.in(unlabelled).reserved.is_zero() &&
         !measures.less(share.used, share.maximum);
}

/// A user is blocked only when strictly above the limit, and the ask's size plays no part (canAssignToUser).
inline bool is_over_user_limit(const Measures& measures, const User& user, PartitionId partition,
                               const Resource& limit) {
  return measures.less(limit, user.in(partition).used);
}

/// For a user who is over the limit: whether the application's reservations would make up for it.
bool can_trade_user_excess(const SchedulerState& state, const Application& app, const Resource& limit);

inline bool fits_under(const Measures& measures, const Resource& used, const Resource& growth,
                       const Resource& maximum) {
  return measures.fits(used + growth, maximum);
}

/// The first queue, from the leaf up, that would pass its maximum in some type by growing so much
/// (AbstractCSQueue.accept). Null if there is none.
const QueueState* first_queue_over_maximum(const Measures& measures, const LeafQueue& leaf, const Pass& pass,
                                           const Resource& growth);

/// Whether the leaf may take the space of killable containers (setPreemptionAllowed).
bool is_below_guarantee(const Measures& measures, const LeafQueue& leaf, PartitionId partition);

}  // namespace yarnsim
