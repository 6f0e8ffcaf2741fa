// Keeps each queue's totals, and its place among its siblings, current from a leaf up to the root.
#pragma once

#include <cstdint>

#include "scheduler/state/scheduler_state.hpp"

namespace yarnsim {

// The caller announces the change. A decrease is a negative amount.

/// Charges the application's queues and its user.
void add_used(SchedulerState& state, Application& app, PartitionId partition, const Resource& amount);
void add_reserved(SchedulerState& state, Application& app, PartitionId partition, const Resource& amount);
void add_pending(SchedulerState& state, LeafQueue& leaf, PartitionId partition, const Resource& size,
                 std::int64_t count);

// After a change in the tree. Neither of these moves the queue among its siblings.

void adopt_entitlements(const SchedulerState& state, QueueState& queue);
void remeasure_use(const Measures& measures, QueueState& queue);

}  // namespace yarnsim
