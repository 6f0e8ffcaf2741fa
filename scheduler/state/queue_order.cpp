#include "scheduler/state/queue_order.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "scheduler/state/queue_state.hpp"

namespace yarnsim {
namespace {

bool is_served_before(const QueueOrder::Entry& a, const QueueOrder::Entry& b) {
  return std::tie(a.tier, a.use, a.tie_break) < std::tie(b.tier, b.use, b.tie_break);
}

/// Between equally used queues the larger goes first: by absolute resources if either has them, else by capacity.
bool wins_tie(const Entitlement& a, const Entitlement& b) {
  if (!a.configured_min.is_zero() || !b.configured_min.is_zero()) {
    return std::is_gt(lexical_order(a.configured_min, b.configured_min));
  }
  return a.absolute_capacity > b.absolute_capacity;
}

}  // namespace

void QueueOrder::rebuild(std::span<QueueState* const> children, PartitionId partition, bool by_priority) {
  partition_ = partition;
  by_priority_ = by_priority;
  entries_.clear();
  for (QueueState* child : children) {
    entries_.push_back({.queue = child});
  }
  std::ranges::stable_sort(entries_, wins_tie,
                           [&](const Entry& entry) -> const Entitlement& { return entry.queue->spec.in(partition); });
  std::uint32_t rank = 0;
  for (Entry& entry : entries_) {
    entry.tie_break = rank++;
    rate(entry);
  }
  std::ranges::sort(entries_, is_served_before);
}

void QueueOrder::reposition(const QueueState& child) {
  auto entry = std::ranges::find(entries_, &child, &Entry::queue);
  if (entry == entries_.end()) {
    return;  // A removed queue whose containers are still ending.
  }
  Entry moved = *entry;
  rate(moved);
  for (; entry != entries_.begin() && is_served_before(moved, entry[-1]); --entry) {
    *entry = entry[-1];
  }
  for (; entry + 1 != entries_.end() && is_served_before(entry[1], moved); ++entry) {
    *entry = entry[1];
  }
  *entry = moved;
}

void QueueOrder::rate(Entry& entry) const {
  const QueueShare& share = entry.queue->in(partition_);
  entry.use = share.has_capacity ? share.used_capacity : share.absolute_used_capacity;
  entry.tier = (share.accessible ? 0U : 4U) | (share.has_capacity ? 0U : 2U);
  if (by_priority_) {  // Priority counts only between two queues on the same side of 100%.
    const auto falling_priority = std::int64_t{std::numeric_limits<int>::max()} - entry.queue->spec.priority;
    entry.tier = ((entry.tier | (entry.use < 1 ? 0U : 1U)) << 32U) | static_cast<std::uint64_t>(falling_priority);
  }
}

}  // namespace yarnsim
