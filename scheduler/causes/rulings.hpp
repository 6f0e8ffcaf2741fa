// What each limit says to one more container, by the allocator's own checks.
#pragma once

#include "scheduler/causes/gauge.hpp"
#include "scheduler/state/scheduler_state.hpp"

namespace yarnsim {

/// Whether the queue's maximum is any lower than its parent's. One that is not is never to blame.
bool has_own_maximum(const Measures& measures, const QueueState& queue, PartitionId partition);

/// For a queue that has its own maximum.
Ruling ruling_of_maximum(const Measures& measures, const QueueState& queue, PartitionId partition,
                         const Resource& size);

inline bool is_barred(const QueueShare& leaf) { return !leaf.accessible || leaf.maximum.memory() <= 0; }

/// The leaf's access to the partition, and whether it is owed the room of a full one. `owed` is what its containers
/// leave of its guarantee.
Ruling ruling_of_guarantee(const Measures& measures, const QueueShare& leaf, const Resource& owed,
                           const Resource& size);

Ruling ruling_of_user_limit(const Measures& measures, const User& user, PartitionId partition, const Resource& limit);

}  // namespace yarnsim
