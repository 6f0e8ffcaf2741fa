// Whether the RM accepts an ask, and what it makes of its size and label (SchedulerUtils).
#pragma once

#include <optional>
#include <string_view>
#include <variant>

#include "scheduler/state/scheduler_state.hpp"

namespace yarnsim {

/// The cluster's, or for a leaf, the lesser of that and the leaf's own. `queue` may be null.
Resource maximum_allocation_in(const SchedulerState& state, const Queue* queue);

/// Keeps an ask and its job on the same side of the exclusive-enforced partitions (enforcePartitionExclusivity).
std::optional<std::string_view> enforced_label(const SchedulerState& state, std::optional<std::string_view> asked,
                                               std::optional<std::string_view> job_label);

/// It checks every type before rounding, even those that the calculator then ignores.
std::optional<Refusal> check_ask_size(const SchedulerState& state, const Resource& size, const Resource& maximum);

/// The partition of an ask, which without a label is the queue's default one.
std::variant<PartitionId, Refusal> partition_of_ask(const SchedulerState& state, std::optional<std::string_view> label,
                                                    const Queue& queue);

}  // namespace yarnsim
