#include "scheduler/skipping/tape.hpp"

#include <algorithm>

#include "scheduler/allocation/regular_allocator.hpp"
#include "scheduler/skipping/full_nodes.hpp"

namespace yarnsim {

bool Tape::replay_trials(const Node& node) {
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
  count_chances();
  const auto cannot_fit = [&](const Skip& skip) {
    return counts_alike_on_every_node(skip.trial) && !state_.measures.fits(skip.trial.ask->size, node.size);
  };
  if (std::ranges::all_of(trials_, cannot_fit)) {  // As for asks for GPUs, on most nodes.
    too_small_ = state_.nodes.kind(node.id);
  }
  return true;
}

void Tape::count_chances() const {
  for (const Skip& skip : trials_) {
    count_chance(skip.trial, skip.latest);
  }
}

bool Tape::is_wanted(PartitionId partition) const {
  const QueueState& root = state_.root();
  return root.in(partition).pending_containers > 0 ||
         (root.in(unlabelled).pending_containers > 0 && !state_.settings().partitions[partition.index].exclusive);
}

}  // namespace yarnsim
