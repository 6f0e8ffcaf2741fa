#include "sim/skipping/deciding_beats.hpp"

#include "scheduler/skipping/shortcuts.hpp"

namespace yarnsim::sim {
namespace {

class DecidingBeats final : public GridBeats {
 public:
  DecidingBeats(const NodeGrids& grids, Shortcuts& shortcuts) : cursor_(grids), shortcuts_(&shortcuts) {}

  std::optional<Moment> next(Moment after, Moment before) override {
    if (!cursor_.has_beats() || cursor_.beat() >= before || shortcuts_->is_idle()) {
      return std::nullopt;
    }
    for (cursor_.move_past(after); cursor_.beat() < before; cursor_.advance()) {
      if (!shortcuts_->absorb_beat(cursor_.node())) {
        return cursor_.beat();
      }
    }
    return std::nullopt;
  }

 private:
  GridCursor cursor_;
  Shortcuts* shortcuts_;
};

}  // namespace

std::unique_ptr<GridBeats> make_deciding_beats(const NodeGrids& grids, Shortcuts& shortcuts) {
  return std::make_unique<DecidingBeats>(grids, shortcuts);
}

}  // namespace yarnsim::sim
