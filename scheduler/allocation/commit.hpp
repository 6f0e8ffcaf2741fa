// The last step of an allocation: the proposal's second check, and putting it into effect (tryCommit).
#pragma once

#include "scheduler/allocation/allocator.hpp"
#include "scheduler/state/scheduler_state.hpp"

namespace yarnsim {

/// Returns false if the proposal is refused. It then has no effect, and uses no container number.
bool commit(SchedulerState& state, const Proposal& proposal);

/// The same, for what an allocator proposed for a node's reservation. No queue or user is checked or charged.
bool commit_for_reservation(SchedulerState& state, const Proposal& proposal);

}  // namespace yarnsim
