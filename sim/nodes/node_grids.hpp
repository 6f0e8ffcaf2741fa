// When each node's regular heartbeats fall.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "sim/replay.hpp"
#include "sim/steps.hpp"
#include "support/ids.hpp"

namespace yarnsim::sim {

struct NodePhase {
  Millis phase{0};  // Below the interval.
  NodeId node;
};

class NodeGrids {
 public:
  NodeGrids(std::size_t nodes, const ReplaySettings& settings);

  Millis interval() const { return interval_; }
  BeatGrid of(NodeId node) const { return {moment_of(phases_[node.index], Step::node_beat, node.index), interval_}; }
  /// Every node, registered or not, in the order in which they beat within an interval.
  std::span<const NodePhase> by_phase() const { return by_phase_; }

 private:
  Millis interval_;
  std::vector<Millis> phases_;
  std::vector<NodePhase> by_phase_;
};

}  // namespace yarnsim::sim
