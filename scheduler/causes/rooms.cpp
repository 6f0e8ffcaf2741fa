#include "scheduler/causes/rooms.hpp"

#include <algorithm>

#include "scheduler/causes/figures.hpp"

namespace yarnsim {
namespace {

/// A new room must count all nodes, so one that nobody waits for is kept for a while.
constexpr std::size_t recounts_per_node_between_sweeps = 4;

constexpr ConditionSet out_of_a_resource{Condition::exhausted, Condition::too_little, Condition::draining};
constexpr ConditionSet with_room = ConditionSet::weaker_than(Condition::fragmented);

}  // namespace

Rooms::Rooms(const SchedulerState& state) : state_(state), partitions_(state.measures.partition_count()) {
  for (const Node& node : state.nodes.all()) {
    recount(node, {});
  }
}

std::shared_ptr<Room> Rooms::enter(PartitionId partition, Shape size) {
  std::shared_ptr<Room> room = room_for(partition, size);
  if (room->waiters++ == 0) {
    partitions_[partition.index].occupied.push_back(room.get());
  }
  return room;
}

void Rooms::leave(PartitionId partition, Room& room) {
  if (--room.waiters == 0) {
    std::erase(partitions_[partition.index].occupied, &room);
  }
}

std::shared_ptr<Room> Rooms::room_for(PartitionId partition, Shape size) {
  std::vector<std::shared_ptr<Room>>& rooms = partitions_[partition.index].rooms;
  for (const std::shared_ptr<Room>& room : rooms) {
    if (&*room->size == &*size) {
      return room;
    }
  }
  Room& room = *rooms.emplace_back(std::make_shared<Room>(size));
  measure_sizes(partitions_[partition.index]);
  for (const Node& node : state_.nodes.all()) {
    if (node.partition == partition) {
      count_node(room, NodeView::of(node), 1);
    }
  }
  return rooms.back();
}

void Rooms::recount(const Node& node, const NodeView& before) {
  const NodeView view = NodeView::of(node);
  if (view == before) {
    return;
  }
  PartitionRooms& partition = partitions_[node.partition.index];
  partition.free += view.free - before.free;
  if (!is_alike_for_all(partition, before, view)) {
    for (const std::shared_ptr<Room>& room : partition.rooms) {
      count_node(*room, before, -1);
      count_node(*room, view, 1);
    }
  }
  if (++partition.recounts > recounts_per_node_between_sweeps * state_.nodes.all().size()) {
    partition.recounts = 0;
    std::erase_if(partition.rooms, [](const auto& room) { return room->waiters == 0; });
    measure_sizes(partition);
  }
}

void Rooms::measure_sizes(PartitionRooms& partition) {
  partition.largest = {};
  for (const std::shared_ptr<Room>& room : partition.rooms) {
    partition.largest = max_by_type(partition.largest, room->size);
  }
}

/// Most changes leave a node with enough of what has changed for every size.
bool Rooms::is_alike_for_all(const PartitionRooms& partition, const NodeView& a, const NodeView& b) const {
  for (std::size_t type = 0; type < state_.measures.calculator.type_count(); ++type) {
    if (std::min(a.free[type], partition.largest[type]) != std::min(b.free[type], partition.largest[type])) {
      return false;
    }
  }
  return a.reserved == b.reserved && a.registered == b.registered;
}

void Rooms::count_node(Room& room, const NodeView& node, int times) const {
  if (node.registered && state_.measures.fits(room.size, node.free)) {
    (node.reserved ? room.reserved_nodes : room.open_nodes) += times;
  }
}

/// Of a resource that has run out every bit counts, since small containers can keep a large one waiting for ever.
bool Rooms::count_handout(Millis now, Room& room, const Resource& had_free, const Resource& size) const {
  const Condition condition = room.gauge.ruling().condition;
  if (out_of_a_resource.has(condition) ? size[room.lacking] == 0 : !state_.measures.fits(room.size, had_free)) {
    return false;
  }
  room.last_handout = now;
  room.refills += with_room.has(condition) ? 0 : 1;
  return true;
}

void Rooms::restate(Millis now) {
  for (PartitionId partition; partition.index < partitions_.size(); ++partition.index) {
    if (!partitions_[partition.index].occupied.empty()) {
      restate_partition(now, partition);
    }
  }
}

void Rooms::restate_partition(Millis now, PartitionId partition) {
  const Measures& measures = state_.measures;
  const Resource& free = partitions_[partition.index].free;
  const std::vector<Room*>& rooms = partitions_[partition.index].occupied;
  const QueueShare& root = state_.root().in(partition);
  const Resource headroom = measures.total(partition) - root.used;
  Condition with_room_now = Condition::ample;
  if (!measures.fits(root.pending, headroom)) {
    const auto is_too_big = [&](const Room* room) { return !measures.fits(room->size, headroom); };
    with_room_now = std::ranges::any_of(rooms, is_too_big) ? Condition::withheld : Condition::scarce;
  }
  for (Room* room : rooms) {
    const Condition condition = std::min(condition_of(*room, partition, headroom), with_room_now);
    const std::size_t lacked = room->lacking;
    if (out_of_a_resource.has(condition)) {
      room->lacking = tightest_type(measures.calculator, room->size, free);
    }
    if (condition != room->gauge.ruling().condition || lacked != room->lacking) {
      room->gauge.rule(now, Ruling::of(condition), figures_of(*room, partition, condition, headroom));
    }
  }
}

Condition Rooms::condition_of(const Room& room, PartitionId partition, const Resource& headroom) const {
  const Measures& measures = state_.measures;
  const Resource& free = partitions_[partition.index].free;
  if (room.open_nodes > 0) {
    return measures.fits(room.size, headroom) ? Condition::ample : Condition::reserved;
  }
  if (room.reserved_nodes > 0) {
    return Condition::reserved;
  }
  if (measures.fits(room.size, free)) {
    return Condition::fragmented;
  }
  const Resource unheld = headroom + state_.root().in(partition).reserved;
  if (measures.fits(room.size, unheld)) {
    return Condition::draining;
  }
  return unheld[tightest_type(measures.calculator, room.size, free)] > 0 ? Condition::too_little : Condition::exhausted;
}

Figures Rooms::figures_of(const Room& room, PartitionId partition, Condition condition,
                          const Resource& headroom) const {
  const Resource& total = state_.measures.total(partition);
  const std::size_t type =
      out_of_a_resource.has(condition) ? room.lacking : tightest_type(state_.measures.calculator, room.size, headroom);
  return figures_in(type, total - partitions_[partition.index].free, room.size, total);
}

}  // namespace yarnsim
