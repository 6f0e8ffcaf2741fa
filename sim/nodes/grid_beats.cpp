#include "sim/nodes/grid_beats.hpp"

namespace yarnsim::sim {

std::optional<Moment> EveryGridBeat::next(Moment after, Moment before) {
  if (grids_->by_phase().empty()) {
    return std::nullopt;
  }
  while (upcoming() <= after) {
    if (++position_ == grids_->by_phase().size()) {
      position_ = 0;
      round_ += grids_->interval();
    }
  }
  return upcoming() < before ? std::optional(upcoming()) : std::nullopt;
}

Moment EveryGridBeat::upcoming() const {
  const NodePhase& entry = grids_->by_phase()[position_];
  return moment_of(round_ + entry.phase, Step::node_beat, entry.node.index);
}

}  // namespace yarnsim::sim
