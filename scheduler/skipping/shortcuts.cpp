#include "scheduler/skipping/shortcuts.hpp"

namespace yarnsim {

Shortcuts::Shortcuts(SchedulerState& state, RegularAllocator& allocator, QueueWalk& walk, NodeScheduling& scheduling,
                     const MultiNodePlacement& multi_node)
    : state_(state),
      multi_node_(multi_node.is_enabled()),
      tape_(state),
      parking_(state.measures, walk),
      idle_calls_(state.cluster) {
  state.watchers.insert(state.watchers.begin(), {&tape_, &parking_, &idle_calls_});
  allocator.record_on(tape_);
  scheduling.replay_from(tape_);
  walk.park_with(parking_);
}

bool Shortcuts::is_idle() const {
  if (state_.nodes.reserved_count() > 0) {
    return false;
  }
  for (PartitionId partition; partition.index < state_.measures.partition_count(); ++partition.index) {
    if (!tape_.is_blank_for(partition)) {
      return false;
    }
  }
  return true;
}

bool Shortcuts::absorb_re_reservation(const Node& node) const {
  const Trial trial{.ask = node.reservation->ask, .for_reservation = true};
  if (trial.ask->count == 0 || !state_.settings().allocation.continue_looking) {
    return false;
  }
  const Outcome outcome = try_on_node(state_, trial, node);
  if (!std::holds_alternative<Reserved>(outcome)) {
    return false;
  }
  count_chance(trial, outcome);
  ++trial.ask->re_reservations;
  return true;
}

}  // namespace yarnsim
