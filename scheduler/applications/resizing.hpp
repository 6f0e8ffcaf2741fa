// Container increases and decreases, within one call of an AM (ContainerUpdateContext).
#pragma once

#include <span>
#include <vector>

#include "scheduler/state/scheduler_state.hpp"

namespace yarnsim {

/// Both go through a second container on the same node, which takes a container number. For an increase, it is asked
/// for like any other, on that host alone; its size passes to the first when the AM pulls it. For a decrease, it takes
/// the difference at once and is released.
class Resizing {
 public:
  Resizing(SchedulerState& state, Application& app) : state_(state), app_(app) {}

  /// A request that is out of range, or for a container that has ended, is dropped.
  void request(std::span<const ResizeRequest> requests);
  /// Puts into effect the increases that have been granted, and this call's decreases.
  void pull(std::vector<ContainerId>& resized);

 private:
  struct Decrease {
    Container* container;
    Resource size;
    Container* step;
  };

  Container* live(ContainerId id);
  void ask_for_increase(const Container& container, const Resource& size);
  void pull_increases(std::vector<ContainerId>& resized);
  void pull_decreases(std::vector<ContainerId>& resized);
  void release_soon(ContainerId step);

  SchedulerState& state_;
  Application& app_;
  std::vector<Decrease> decreases_;
};

}  // namespace yarnsim
