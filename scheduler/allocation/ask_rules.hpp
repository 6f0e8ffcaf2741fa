// The rules that decide one ask on one node (RegularContainerAllocator). None has a side effect.
#pragma once

#include <optional>

#include "scheduler/allocation/allocator.hpp"
#include "scheduler/state/scheduler_state.hpp"

namespace yarnsim {

/// An ask that has passed the pre-check, with all that a node needs to know of the offer.
struct Trial {
  Ask* ask = nullptr;
  SchedulingMode mode = SchedulingMode::own_partition;
  bool for_reservation = false;        // The node is reserved for it.
  std::optional<Resource> must_trade;  // It is over a limit, unless it gives up a reservation of this size.
};

/// Step 1, the same for every node: why the ask has no use for this offer, if it has none.
std::optional<Skipped> precheck(const SchedulerState& state, const Ask& ask, const Pass& pass, const Offer& offer);

Trial make_trial(const Measures& measures, Ask& ask, SchedulingMode mode, const Offer& offer);

/// Steps 2 and 3: locality, then allocating or reserving. It reads the ask's counts as if this chance were in them.
/// A skip is at the level of the priority or of the application.
Outcome try_on_node(const SchedulerState& state, const Trial& trial, const Node& node);

bool is_blacklisted(const Application& app, const Node& node);

/// Re-reservations let an ask hold more nodes than it needs containers (shouldAllocOrReserveNewContainer).
bool may_take_another_node(const Measures& measures, const Ask& ask);

}  // namespace yarnsim
