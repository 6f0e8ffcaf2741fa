#include "sim/agenda.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "support/invariant.hpp"

namespace yarnsim::sim {
namespace {

constexpr int window_bits = 4;  // 16 ms.
constexpr std::size_t spoke_count = std::size_t{1} << 17;
constexpr std::int64_t no_window = std::numeric_limits<std::int64_t>::max();

std::int64_t window_of(const Event& event) { return event.moment.time.count() >> window_bits; }
std::size_t spoke_of(std::int64_t window) { return static_cast<std::size_t>(window) % spoke_count; }

}  // namespace

Agenda::Agenda() : spokes_(spoke_count, no_entry), used_spokes_(spoke_count) {}

void Agenda::add(Event event) {
  const std::int64_t window = window_of(event);
  if (window <= window_) {
    present_.push(event);
  } else if (window - window_ < static_cast<std::int64_t>(spoke_count)) {
    add_to_wheel(event, spoke_of(window));
  } else {
    distant_.push(event);
  }
}

void Agenda::add_to_wheel(const Event& event, std::size_t spoke) {
  if (spare_ == no_entry) {
    spare_ = static_cast<std::uint32_t>(entries_.size());
    entries_.emplace_back();
  }
  const std::uint32_t entry = std::exchange(spare_, entries_[spare_].next);
  entries_[entry] = {event.moment, event.subject, std::exchange(spokes_[spoke], entry)};
  used_spokes_.insert(spoke);
  ++on_wheel_;
}

void Agenda::turn_wheel() {
  const std::int64_t on_wheel = next_window_on_wheel();
  window_ = std::min(on_wheel, distant_.empty() ? no_window : window_of(distant_.top()));
  ensure(window_ != no_window, "the agenda is never empty");
  if (window_ == on_wheel) {
    empty_spoke(spoke_of(window_));
  }
  for (; !distant_.empty() && window_of(distant_.top()) == window_; distant_.pop()) {
    present_.push(distant_.top());
  }
}

std::int64_t Agenda::next_window_on_wheel() const {
  if (on_wheel_ == 0) {
    return no_window;
  }
  const std::size_t from = spoke_of(window_ + 1);
  std::size_t spoke = used_spokes_.first_from(from);
  if (spoke == spoke_count) {
    spoke += used_spokes_.first_from(0);
  }
  return window_ + 1 + static_cast<std::int64_t>(spoke - from);
}

void Agenda::empty_spoke(std::size_t spoke) {
  used_spokes_.erase(spoke);
  for (std::uint32_t index = std::exchange(spokes_[spoke], no_entry); index != no_entry; --on_wheel_) {
    Entry& entry = entries_[index];
    present_.push({entry.moment, entry.subject});
    index = std::exchange(entry.next, std::exchange(spare_, index));
  }
}

}  // namespace yarnsim::sim
