#include "scheduler/applications/ask_validation.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace yarnsim {

Resource maximum_allocation_in(const SchedulerState& state, const Queue* queue) {
  return queue != nullptr && queue->is_leaf() ? min_by_type(queue->maximum_allocation, state.maximum_allocation)
                                              : state.maximum_allocation;
}

std::optional<std::string_view> enforced_label(const SchedulerState& state, std::optional<std::string_view> asked,
                                               std::optional<std::string_view> job_label) {
  const std::vector<std::string>& enforced = state.settings().applications.exclusive_enforced_partitions;
  const auto is_enforced = [&](std::optional<std::string_view> label) {
    return label && std::ranges::find(enforced, *label) != enforced.end();
  };
  return is_enforced(asked) || is_enforced(job_label) ? job_label : asked;
}

std::optional<Refusal> check_ask_size(const SchedulerState& state, const Resource& size, const Resource& maximum) {
  const ResourceTypes& types = state.settings().types;
  for (std::size_t type = 0; type < types.size(); ++type) {
    if (size[type] < 0 || size[type] > maximum[type]) {
      return Refusal{fmt::format("it asks for {} {} in one container, and the maximum allocation is {}", size[type],
                                 types[type].name, maximum[type])};
    }
  }
  return std::nullopt;
}

std::variant<PartitionId, Refusal> partition_of_ask(const SchedulerState& state, std::optional<std::string_view> label,
                                                    const Queue& queue) {
  if (!label && queue.default_label) {
    label = *queue.default_label;
  }
  if (!label || label->empty()) {
    return unlabelled;
  }
  if (label->find("&&") != std::string_view::npos) {
    return Refusal{fmt::format("it asks for more than one label in '{}'", *label)};
  }
  if (!queue.may_use(*label)) {
    return Refusal{fmt::format("queue {} has no access to the label '{}'", queue.path, *label)};
  }
  const std::vector<Partition>& partitions = state.settings().partitions;
  const auto partition = std::ranges::find(partitions, *label, &Partition::name);
  if (partition == partitions.end()) {
    return Refusal{fmt::format("no node has the label '{}'", *label)};
  }
  return PartitionId{static_cast<std::uint32_t>(partition - partitions.begin())};
}

}  // namespace yarnsim
