// Lets a walk pass by the queues in which it cannot reach an ask.
#pragma once

#include <algorithm>
#include <cstdint>

#include "scheduler/allocation/allocator.hpp"
#include "scheduler/state/scheduler_state.hpp"

namespace yarnsim {

class QueueWalk;

/// A queue is parked once a whole visit has reached no ask, because of user limits, its own maximum or applications
/// that are not activated. Until something in it changes, all that a visit does is to have its leaves remember their
/// limits. With ample room from above, each such visit overwrites all that the last one stored. So only the latest is
/// owed, and it is made just before the queue changes or is visited in earnest.
class Parking final : public ChangeWatcher {
 public:
  Parking(const Measures& measures, QueueWalk& walk) : measures_(measures), walk_(walk) {}

  /// A visit has reached no ask. Returns whether the queue is now parked.
  bool park(QueueState& queue, const Pass& pass);

  /// A visit to a parked leaf is done once the leaf has remembered its limit.
  static bool is_parked(const QueueState& queue, const Pass& pass) {
    return (queue.parking.parked_for >> bit_of(pass) & 1U) != 0;
  }

  /// What a walk hands to each child of one parent.
  struct Handout {
    std::uint8_t pass = 0;
    bool is_ample = false;
    const Resource* room = nullptr;
  };
  Handout handout(const Pass& pass, const Resource& room) const { return {bit_of(pass), is_ample(room), &room}; }

  /// If it returns false, the queue owes no visit, and the caller must make this one.
  bool puts_off_visit(QueueState& queue, const Handout& handout) {
    ParkingSlip& slip = queue.parking;
    const bool can_wait = (slip.parked_for >> handout.pass & 1U) != 0 && handout.is_ample;
    if (slip.owes_visit && !(can_wait && slip.pass == handout.pass)) {
      pay_owed_visit(queue);
    }
    if (can_wait) {
      slip.owes_visit = true;
      slip.pass = handout.pass;
      slip.room = *handout.room;
    }
    return can_wait;
  }

  void before_change(LeafQueue& leaf) override { unpark_path_to(leaf); }

 private:
  /// The partitions that have no bit of their own share this one, and are never parked.
  static constexpr std::uint8_t overflow = 63;

  static std::uint8_t bit_of(const Pass& pass) {
    const std::uint32_t bit = pass.partition.index * 2 + (pass.mode == SchedulingMode::lend ? 1 : 0);
    return static_cast<std::uint8_t>(std::min<std::uint32_t>(bit, overflow));
  }
  static Pass pass_of(std::uint8_t bit) {
    return {PartitionId{bit / 2U}, bit % 2 == 1 ? SchedulingMode::lend : SchedulingMode::own_partition};
  }

  /// A queue that is handed this much more than it uses is below that limit, even after rounding.
  bool is_ample(const Resource& room) const { return measures_.fits(measures_.minimum_allocation, room); }
  bool passes_on_ample_room(const QueueShare& parent) const;
  void pay_owed_visit(QueueState& queue);
  void unpark_path_to(QueueState& queue);

  const Measures& measures_;
  QueueWalk& walk_;
};

}  // namespace yarnsim
