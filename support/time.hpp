// Simulated time.
#pragma once

#include <chrono>
#include <compare>
#include <cstdint>

namespace yarnsim {

/// A length of time, or an instant counted from the start of the run.
using Millis = std::chrono::milliseconds;

inline constexpr Millis never = Millis::max();

/// A point in the order of a run: an instant, and a turn among the steps that share it.
struct Moment {
  Millis time{0};
  std::uint64_t turn = 0;

  bool operator==(const Moment&) const = default;
  [[gnu::always_inline]] constexpr std::strong_ordering operator<=>(const Moment& other) const {
    return time.count() != other.time.count() ? time.count() <=> other.time.count() : turn <=> other.turn;
  }
};

inline constexpr Moment before_the_run{Millis{-1}, 0};

}  // namespace yarnsim
