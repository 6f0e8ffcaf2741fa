// Lets a walk pass by the queues in which it cannot reach an ask.
#pragma once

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
    return (queue.parking.parked_for & bit_for(pass)) != 0;
  }

  /// If it returns false, the queue owes no visit, and the caller must make this one.
  bool puts_off_visit(QueueState& queue, const Pass& pass, const Resource& room) {
    ParkingSlip& slip = queue.parking;
    if (slip.parked_for == 0) {
      return false;
    }
    const bool can_wait = is_parked(queue, pass) && is_ample(room);
    if (slip.owes_visit && !(can_wait && slip.partition == pass.partition && slip.mode == pass.mode)) {
      pay_owed_visit(queue);
    }
    if (can_wait) {
      slip = {slip.parked_for, true, pass.mode, pass.partition, room};
    }
    return can_wait;
  }

  void before_change(LeafQueue& leaf) override { unpark_path_to(leaf); }

 private:
  /// Zero for a partition past the last bit, which is then never parked.
  static std::uint64_t bit_for(const Pass& pass) {
    const std::uint32_t position = pass.partition.index * 2 + (pass.mode == SchedulingMode::lend ? 1 : 0);
    return position < 64 ? std::uint64_t{1} << position : 0;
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
