// The order of the steps within an instant, and beats that repeat at one place in that order.
#pragma once

#include <cstdint>

#include "support/time.hpp"

namespace yarnsim::sim {

/// The RM hears nothing of the three that happen inside a node or a container.
enum class Step : std::uint8_t {
  change,
  lifetime,
  submission,
  process_end,
  launch,  // A container tries again for its devices, or they have been flashed.
  alarm,   // Something that an AM's behaviour times exactly, such as the end of an executor's task.
  node_beat,
  master_beat,
  follow_up,  // The submission of a job that waited for others.
  timer,
  tick,
};

inline constexpr int turn_index_bits = 56;

/// Steps of one kind go by rising index.
constexpr std::uint64_t turn_of(Step step, std::uint64_t index) {
  return static_cast<std::uint64_t>(step) << turn_index_bits | index;
}
constexpr Moment moment_of(Millis time, Step step, std::uint64_t index) { return {time, turn_of(step, index)}; }
constexpr Step step_of(Moment moment) { return static_cast<Step>(moment.turn >> turn_index_bits); }
constexpr std::uint64_t index_of(Moment moment) { return moment.turn & ((std::uint64_t{1} << turn_index_bits) - 1); }

/// The first time that `turn` comes after `moment`: in the same instant, or in the next.
constexpr Moment next_turn(Moment moment, std::uint64_t turn) {
  return {turn > moment.turn ? moment.time : moment.time + Millis{1}, turn};
}

/// Beats at `first` and every `interval` after.
struct BeatGrid {
  Moment first;
  Millis interval{1};

  constexpr Moment first_from(Millis time) const {
    if (time <= first.time) {
      return first;
    }
    return {time + (interval - Millis{1}) - (time - first.time - Millis{1}) % interval, first.turn};
  }

  constexpr Moment first_after(Moment moment) const { return first_from(next_turn(moment, first.turn).time); }

  /// Includes a beat at `moment` itself. It is before_the_run if there has been none.
  constexpr Moment last_by(Moment moment) const {
    return moment < first ? before_the_run : Moment{first_after(moment).time - interval, first.turn};
  }
};

}  // namespace yarnsim::sim
