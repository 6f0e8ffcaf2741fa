// What an application wants under one priority and request id, and what the scheduler has counted against it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "scheduler/state/container.hpp"

namespace yarnsim {

/// Containers wanted at each host and rack. A place can be listed with a count of zero.
class PlaceCounts {
 public:
  int at(PlaceId place) const {
    const auto entry = std::ranges::lower_bound(entries_, place, {}, &Entry::place);
    return entry != entries_.end() && entry->place == place ? entry->count : 0;
  }

  void set(PlaceId place, int count) {
    const auto entry = std::ranges::lower_bound(entries_, place, {}, &Entry::place);
    if (entry != entries_.end() && entry->place == place) {
      entry->count = count;
    } else {
      entries_.insert(entry, {place, count});
    }
  }

  /// A place that the scheduler counts down to zero is dropped, unlike one that the AM sets to zero
  /// (LocalityAppPlacementAllocator.decResourceRequest).
  void count_down(PlaceId place) {
    const auto entry = std::ranges::lower_bound(entries_, place, {}, &Entry::place);
    if (--entry->count == 0) {
      entries_.erase(entry);
    }
  }

  void clear() { entries_.clear(); }
  bool empty() const { return entries_.empty(); }
  int size() const { return static_cast<int>(entries_.size()); }

 private:
  struct Entry {
    PlaceId place;
    int count = 0;
  };

  std::vector<Entry> entries_;  // By place.
};

/// The container that an ask is to make bigger.
struct Growth {
  ContainerId container;
  std::uint32_t attempt = 0;
  std::uint32_t number = 0;
};

struct AskKey {
  static constexpr std::int64_t master_request = -1;

  int priority = 0;
  std::int64_t request_id = master_request;
  std::optional<Growth> grows;

  /// Increases come after all else (SchedulerRequestKey.compareTo).
  auto rank() const {
    const Growth growth = grows.value_or(Growth{});
    return std::tuple(grows.has_value(), priority, request_id, growth.attempt, growth.number);
  }
};

/// It lasts as long as its attempt, because its counts outlive its falling to zero.
struct Ask {
  Application* app = nullptr;
  Shape size;
  int count = 0;  // At `*`.
  PartitionId partition;
  bool relax_locality = true;
  PlaceCounts places;

  std::int64_t opportunities = 0;  // Nodes offered since the last local proposal.
  std::int64_t missed_unlabelled = 0;
  std::int64_t re_reservations = 0;
  std::vector<Container*> reservations;  // In the order in which they were made.
  JavaTableSize reservation_table;

  AskKey key;
  std::uint32_t slot = 0;
};

}  // namespace yarnsim
