// Whether a partition's nodes have room for each size of container that somebody waits for.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "scheduler/causes/gauge.hpp"
#include "scheduler/state/scheduler_state.hpp"

namespace yarnsim {

/// The room for one size in one partition.
struct Room {
  explicit Room(Shape wanted) : size(wanted) {}

  Shape size;
  int waiters = 0;
  int open_nodes = 0;  // Those with room for it.
  int reserved_nodes = 0;
  std::size_t lacking = 0;  // The resource that ran out, while one has.

  // A handout is a container that took room which this size needs.
  Millis last_handout{-1};
  std::int64_t refills = 0;       // Handouts of room that had only just come free.
  std::vector<AppId> not_passed;  // Waiters who have seen no handout yet, and some who have left.

  Gauge gauge;
};

/// What the rooms go by of a node.
struct NodeView {
  static NodeView of(const Node& node) {
    return {node.registered ? node.free : Resource{}, node.registered, node.reservation != nullptr};
  }

  Resource free;
  bool registered = false;
  bool reserved = false;
  bool operator==(const NodeView&) const = default;
};

class Rooms {
 public:
  explicit Rooms(const SchedulerState& state);

  /// Counts the caller among its waiters. All nodes must have been recounted. It is right after the next restate().
  std::shared_ptr<Room> enter(PartitionId partition, Shape size);
  void leave(PartitionId partition, Room& room);

  /// `before` is the node as last counted.
  void recount(const Node& node, const NodeView& before);
  /// Judges by the rooms as last restated. Calls passed(app, room) for those who see their first handout.
  void note_handout(Millis now, NodeId node, const Resource& size, auto passed) {
    const Node& taken = state_.nodes[node];
    const Resource had_free = taken.free + size;
    for (Room* room : partitions_[taken.partition.index].occupied) {
      if (count_handout(now, *room, had_free, size)) {
        for (const AppId app : room->not_passed) {
          passed(app, *room);
        }
        room->not_passed.clear();
      }
    }
  }
  void restate(Millis now);

 private:
  struct PartitionRooms {
    Resource free;
    std::vector<std::shared_ptr<Room>> rooms;
    std::vector<Room*> occupied;  // Those that have waiters.
    Resource largest;             // Type by type, of the rooms' sizes.
    std::size_t recounts = 0;     // Since unused rooms were last dropped.
  };

  std::shared_ptr<Room> room_for(PartitionId partition, Shape size);
  static void measure_sizes(PartitionRooms& partition);
  bool is_alike_for_all(const PartitionRooms& partition, const NodeView& a, const NodeView& b) const;
  void count_node(Room& room, const NodeView& node, int times) const;
  bool count_handout(Millis now, Room& room, const Resource& had_free, const Resource& size) const;
  void restate_partition(Millis now, PartitionId partition);
  Condition condition_of(const Room& room, PartitionId partition, const Resource& headroom) const;
  Figures figures_of(const Room& room, PartitionId partition, Condition condition, const Resource& headroom) const;

  const SchedulerState& state_;
  std::vector<PartitionRooms> partitions_;
};

}  // namespace yarnsim
