// The checks on queues and users that stand between a heartbeat and an application. None has a side effect.
#pragma once

#include <optional>

#include "scheduler/allocation/allocator.hpp"
#include "scheduler/state/scheduler_state.hpp"

namespace yarnsim {

/// Whether a pass goes into the queue at all.
inline bool has_work_for(const QueueState& queue, const Pass& pass) {
  return queue.in(pass.asked()).pending_containers > 0 &&
         (pass.mode == SchedulingMode::lend || queue.in(pass.partition).accessible);
}

/// What a parent's children may add between them, given the limit that it was handed (getResourceLimitsOfChild).
inline Resource room_for_children(const Measures& measures, const QueueShare& parent, const Resource& limit) {
  return measures.lesser(limit, parent.maximum) - parent.used + parent.killable_total;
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
bool is_below_limit(const SchedulerState& state, const Resource& used, const Resource& limit,
                    const Resource& releasable);

bool parent_is_below_limit(const SchedulerState& state, const QueueState& parent, const Pass& pass,
                           const Resource& limit);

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

/// For a user who is over the limit: by how much, if the application's reservations would make up for it.
std::optional<Resource> tradable_user_excess(const SchedulerState& state, const Application& app, PartitionId partition,
                                             const Resource& limit);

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
