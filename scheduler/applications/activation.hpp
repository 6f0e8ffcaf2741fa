// Which of a leaf's applications may have an AM: the AM limits of the queue and of its users.
#pragma once

#include <cstdint>
#include <optional>

#include "scheduler/state/scheduler_state.hpp"

namespace yarnsim {

// These three announce nothing: the caller announces the turnover.

/// Activates, in FIFO order, each pending application that the limits allow.
void activate_applications(SchedulerState& state, LeafQueue& leaf);
/// A runnable attempt joins those that wait to be activated (AbstractLeafQueue.addApplicationAttempt).
void enter_leaf(SchedulerState& state, Application& app);
void leave_leaf(SchedulerState& state, Application& app);

// The limits, free of side effects.

Resource queue_am_limit(const SchedulerState& state, const LeafQueue& leaf, PartitionId partition);
/// getUserAMResourceLimitPerPartition
Resource user_am_limit(const SchedulerState& state, const LeafQueue& leaf, PartitionId partition, float weight,
                       const Resource& queue_limit);

}  // namespace yarnsim
