// Reads the table that `nvidia-smi topo -m` prints.
#pragma once

#include <string_view>

#include "resources/devices/gpu_links.hpp"
#include "support/problems.hpp"

namespace yarnsim {

/// Network cards, affinities and the legend are passed over. Throws an InputError at `origin`, the place that
/// names the table.
GpuLinks parse_gpu_topology(std::string_view text, const Origin& origin);

}  // namespace yarnsim
