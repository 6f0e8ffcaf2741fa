#include "sim/skipping/deciding_beats.hpp"

#include <algorithm>

#include "scheduler/skipping/shortcuts.hpp"

namespace yarnsim::sim {
namespace {

class DecidingBeats final : public GridBeats {
 public:
  DecidingBeats(const NodeGrids& grids, Shortcuts& shortcuts)
      : cursor_(grids), interval_(grids.interval()), shortcuts_(&shortcuts) {}

  std::optional<Moment> next(Moment after, Moment before) override {
    if (!cursor_.has_beats() || cursor_.beat() >= before) {
      return std::nullopt;
    }
    const BeatEffects effects = shortcuts_->beat_effects();
    if (effects == BeatEffects::none) {
      return std::nullopt;
    }
    if (effects == BeatEffects::overwritten) {
      after = std::max(after, Moment{before.time - interval_, 0});
    }
    cursor_.move_past(after);
    return cursor_.pass_while(before, [&shortcuts = *shortcuts_](NodeId node) { return shortcuts.absorb_beat(node); });
  }

 private:
  GridCursor cursor_;
  Millis interval_;
  Shortcuts* shortcuts_;
};

}  // namespace

std::unique_ptr<GridBeats> make_deciding_beats(const NodeGrids& grids, Shortcuts& shortcuts) {
  return std::make_unique<DecidingBeats>(grids, shortcuts);
}

}  // namespace yarnsim::sim
