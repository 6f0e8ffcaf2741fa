// What Parking keeps on each queue.
#pragma once

#include <cstdint>

#include "resources/resource.hpp"

namespace yarnsim {

struct ParkingSlip {
  std::uint64_t parked_for = 0;  // A bit for each partition and mode in which a visit cannot reach an ask.

  // The latest visit that was put off.
  bool owes_visit = false;
  std::uint8_t pass = 0;  // The position of its bit.
  Resource room;
};

}  // namespace yarnsim
