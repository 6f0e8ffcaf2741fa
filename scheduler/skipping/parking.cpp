#include "scheduler/skipping/parking.hpp"

#include "scheduler/allocation/queue_walk.hpp"

namespace yarnsim {

bool Parking::park(QueueState& queue, const Pass& pass) {
  if (!is_parked(queue, pass) && queue.parent != nullptr && bit_of(pass) != overflow &&
      (queue.is_leaf || passes_on_ample_room(queue.in(pass.partition)))) {
    queue.parking.parked_for |= std::uint64_t{1} << bit_of(pass);
  }
  return is_parked(queue, pass);
}

/// Whether its children have ample room whenever it has: its own maximum leaves that much, and rounding takes none.
bool Parking::passes_on_ample_room(const QueueShare& parent) const {
  return is_ample(parent.maximum - parent.used) && parent.killable_total.is_zero() &&
         measures_.fits(parent.used, measures_.round(parent.used, Rounding::down));
}

void Parking::pay_owed_visit(QueueState& queue) {
  ParkingSlip& slip = queue.parking;
  slip.owes_visit = false;
  walk_.pay_visit(queue, pass_of(slip.pass), slip.room);
}

/// From the top down, since a parent's visit can leave its children owing one.
void Parking::unpark_path_to(QueueState& queue) {
  if (queue.parent == nullptr) {
    return;
  }
  unpark_path_to(*queue.parent);
  if (queue.parking.owes_visit) {
    pay_owed_visit(queue);
  }
  queue.parking.parked_for = 0;
}

}  // namespace yarnsim
