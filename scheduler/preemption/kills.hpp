// What becomes of a candidate whose time is up.
#pragma once

#include "scheduler/preemption/candidates.hpp"
#include "scheduler/state/scheduler_state.hpp"

namespace yarnsim::preemption {

/// Ends a container, or drops a reservation. It does nothing to one that has already gone.
void kill(SchedulerState& state, const Candidate& candidate);

/// Lazy preemption's kill: the container runs on until an allocation needs its space.
void give_up(SchedulerState& state, const Candidate& candidate);

}  // namespace yarnsim::preemption
