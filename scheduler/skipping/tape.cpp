#include "scheduler/skipping/tape.hpp"

#include "scheduler/allocation/regular_allocator.hpp"

namespace yarnsim {

bool Tape::replay(const Node& node) {
  if (!holds(node.partition)) {
    return !is_wanted(node.partition);
  }
  for (Skip& skip : trials_) {
    skip.latest = try_on_node(state_, skip.trial, node);
    const auto* skipped = std::get_if<Skipped>(&skip.latest);
    if (skipped == nullptr || skipped->level != skip.level) {
      return false;
    }
  }
  for (const Skip& skip : trials_) {
    count_chance(skip.trial, skip.latest);
  }
  return true;
}

bool Tape::is_wanted(PartitionId partition) const {
  const QueueState& root = state_.root();
  return root.in(partition).pending_containers > 0 ||
         (root.in(unlabelled).pending_containers > 0 && !state_.settings().partitions[partition.index].exclusive);
}

}  // namespace yarnsim
