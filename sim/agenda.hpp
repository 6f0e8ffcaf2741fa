// What is still to happen, in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <queue>
#include <vector>

#include "sim/bit_set.hpp"
#include "support/time.hpp"

namespace yarnsim::sim {

struct Event {
  Moment moment;
  std::uint32_t subject = 0;  // What the step concerns, where its index does not say.
};

/// A timing wheel. Only the events of the present window are kept in order; those of the next half hour wait unsorted
/// in their windows, and the few beyond that in a heap of their own. Slots are reused, so a steady run allocates
/// nothing.
class Agenda {
 public:
  Agenda();

  void add(Event event);
  /// The earliest event. There must be one.
  const Event& next() {
    if (present_.empty()) {
      turn_wheel();
    }
    return present_.top();
  }
  void remove_next() { present_.pop(); }

 private:
  struct Later {
    bool operator()(const Event& a, const Event& b) const {
      return a.moment.time != b.moment.time ? a.moment.time > b.moment.time : a.moment.turn > b.moment.turn;
    }
  };
  using Heap = std::priority_queue<Event, std::vector<Event>, Later>;

  static constexpr std::uint32_t no_entry = 0;
  struct Entry {
    Moment moment;
    std::uint32_t subject = 0;
    std::uint32_t next = no_entry;  // In its window, or among the spare entries.
  };

  void add_to_wheel(const Event& event, std::size_t spoke);
  void turn_wheel();
  std::int64_t next_window_on_wheel() const;
  void empty_spoke(std::size_t spoke);

  std::int64_t window_ = -1;  // Every event up to its end is in present_.
  Heap present_;
  Heap distant_;
  std::vector<std::uint32_t> spokes_;  // The first entry of each window.
  BitSet used_spokes_;
  std::vector<Entry> entries_{1};
  std::uint32_t spare_ = no_entry;
  std::size_t on_wheel_ = 0;
};

}  // namespace yarnsim::sim
