// Every change in a container's life, and the bookkeeping that goes with it.
#pragma once

#include "scheduler/state/scheduler_state.hpp"

namespace yarnsim {

// A reservation is charged to the queues and the user, and takes a container number, just as an allocation does.

void reserve_container(SchedulerState& state, Ask& ask, Node& node);
void drop_reservation(SchedulerState& state, Container& reservation);
/// To another node of the same partition that has none. Its re-reservations stay.
void move_reservation(SchedulerState& state, Container& reservation, Node& target);
/// As SchedulerApplicationAttempt.getReservedContainers lists them.
std::vector<Container*> reservations_in_hash_order(const SchedulerState& state, const Application& app);

/// Charges the application and the node. The caller then charges the queues, unless it fulfils the node's reservation.
Container& allocate_container(SchedulerState& state, Ask& ask, Node& node, Locality locality);

/// An empty container beside `container`, which a decrease fills with the difference and then releases.
Container& add_resize_step(SchedulerState& state, const Container& container);

/// Ends a live container and gives back what it held (AbstractLeafQueue.completedContainer).
void end_container(SchedulerState& state, Container& container, ContainerEnd how);
/// That, and also drops a reservation for its increase, and restores its ask if its AM never saw it
/// (AbstractYarnScheduler.completedContainer).
void complete_container(SchedulerState& state, Container& container, ContainerEnd how);
/// The container's process is gone from its node, and it ends now if it had not before.
void reclaim_container(SchedulerState& state, Container& container, ContainerEnd how);

}  // namespace yarnsim
