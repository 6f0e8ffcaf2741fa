// Makes only those of the nodes' regular heartbeats that may decide something.
#pragma once

#include <memory>

#include "sim/nodes/grid_beats.hpp"

namespace yarnsim {
class Shortcuts;
}

namespace yarnsim::sim {

/// Both must outlive it.
std::unique_ptr<GridBeats> make_deciding_beats(const NodeGrids& grids, Shortcuts& shortcuts);

}  // namespace yarnsim::sim
