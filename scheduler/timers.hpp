// The ResourceManager's timers: the node sorter, then the monitors.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "scheduler/allocation/multi_node_placement.hpp"
#include "scheduler/monitor.hpp"

namespace yarnsim {

/// They keep their intervals through a refresh.
class Timers {
 public:
  Timers(SchedulerState& state, MultiNodePlacement& multi_node);

  std::span<const Millis> intervals() const { return intervals_; }
  void fire(std::size_t timer) { monitors_[timer]->run_round(); }
  void take_shortcuts();

 private:
  std::vector<Millis> intervals_;
  std::vector<Monitor*> monitors_;
  std::vector<std::unique_ptr<Monitor>> owned_;
};

}  // namespace yarnsim
