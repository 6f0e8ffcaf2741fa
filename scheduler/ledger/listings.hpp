// The queues' lists of loans and of killable containers, and the killing of what a list holds.
#pragma once

#include "scheduler/state/scheduler_state.hpp"

namespace yarnsim {

/// An unlabelled ask holds it on a node of a shared partition.
inline bool is_on_loan(const Container& container, PartitionId partition) {
  return partition != unlabelled && container.asked_partition == unlabelled;
}

/// Lazy preemption: it runs on until an allocation needs its space.
void mark_killable(SchedulerState& state, const Listing& listing);

/// Takes it off both lists, unless Hadoop no longer knows its application or its node.
void strike_off(SchedulerState& state, const Listing& listing);

/// end_container or complete_container.
using Ending = void (*)(SchedulerState& state, Container& container, ContainerEnd how);

/// Preempts a live container, or drops a reservation. It may well have gone already.
void kill_listed(SchedulerState& state, const Listing& listing, Ending end);

}  // namespace yarnsim
