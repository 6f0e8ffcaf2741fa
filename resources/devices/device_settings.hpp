// How nodes hand out their GPUs and FPGAs.
#pragma once

#include <cstdint>

#include "support/time.hpp"

namespace yarnsim {

enum class GpuPlacement : std::uint8_t { lowest_index, pack, spread };

struct DeviceSettings {
  GpuPlacement gpu_placement = GpuPlacement::lowest_index;
  Millis gpu_release{0};  // How long a GPU stays busy after its process ends.
  Millis fpga_flash{0};
};

}  // namespace yarnsim
