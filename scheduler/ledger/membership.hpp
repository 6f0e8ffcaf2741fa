// Nodes that register and nodes that are lost, and the size of the cluster that follows.
#pragma once

#include <span>

#include "scheduler/state/scheduler_state.hpp"

namespace yarnsim {

// The caller announces a turnover in every leaf first.

void register_nodes(SchedulerState& state, std::span<const NodeId> nodes);
/// Its containers end as lost, and its reservation is dropped.
void unregister_node(SchedulerState& state, Node& node);
/// Caps the configured maximum allocation by the largest node (ClusterNodeTracker.getMaxAllowedAllocation).
void update_maximum_allocation(SchedulerState& state);

}  // namespace yarnsim
