// What Parking keeps on each queue.
#pragma once

#include <cstdint>

#include "resources/resource.hpp"
#include "scheduler/state/user.hpp"

namespace yarnsim {

struct ParkingSlip {
  std::uint64_t parked_for = 0;  // A bit for each partition and mode in which a visit cannot reach an ask.

  // The latest visit that was put off.
  bool owes_visit = false;
  SchedulingMode mode = SchedulingMode::own_partition;
  PartitionId partition;
  Resource room;
};

}  // namespace yarnsim
