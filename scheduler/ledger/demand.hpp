// Keeps an application's asks, and the pending totals that follow from them (AppSchedulingInfo).
#pragma once

#include "scheduler/state/scheduler_state.hpp"

namespace yarnsim {

/// A new ask of the present attempt, with a count of zero.
Ask& add_ask(SchedulerState& state, Application& app, const AskKey& key);

/// The one that the AM knows by that id, which is added if need be.
Ask& ask_by_request(SchedulerState& state, Application& app, int priority, std::uint32_t request_id);

/// Sets the count at `*`, as an AM does. Zero forgets all places.
void restate_ask(SchedulerState& state, Ask& ask, int count, Shape size, PartitionId partition);

/// Counts a container that was allocated on the node. The caller announces the change.
void count_down_ask(SchedulerState& state, Ask& ask, const Node& node, Locality locality);

/// Undoes that, for a container that ended before its AM pulled it (recoverResourceRequestForContainer).
void restore_ask(SchedulerState& state, const Container& container);

/// Drops the asks of an attempt that is over. Its user stays active, and its own pending totals stay as they are.
void drop_asks(SchedulerState& state, Application& app);

}  // namespace yarnsim
