// Chooses which of the nodes' regular heartbeats are made.
#pragma once

#include <optional>

#include "sim/nodes/node_grids.hpp"
#include "support/time.hpp"

namespace yarnsim::sim {

/// Beats that report an end or take an order are on the agenda. This decides on the others, which carry nothing.
class GridBeats {
 public:
  virtual ~GridBeats() = default;

  /// The first beat to make strictly between the step just taken and the next on the agenda; its index is its node's.
  /// It is asked after every step, and the beat that it names is made at once, unless the node is not registered.
  /// It may pass over a beat only if that would change no decision, or if it brings about the same change itself.
  virtual std::optional<Moment> next(Moment after, Moment before) = 0;
};

/// The plain choice: all of them.
class EveryGridBeat final : public GridBeats {
 public:
  explicit EveryGridBeat(const NodeGrids& grids) : cursor_(grids) {}

  std::optional<Moment> next(Moment after, Moment before) override {
    if (!cursor_.has_beats()) {
      return std::nullopt;
    }
    cursor_.move_past(after);
    return cursor_.beat() < before ? std::optional(cursor_.beat()) : std::nullopt;
  }

 private:
  GridCursor cursor_;
};

}  // namespace yarnsim::sim
