// The preemption monitor (ProportionalCapacityPreemptionPolicy).
#pragma once

#include <map>
#include <vector>

#include "scheduler/monitor.hpp"
#include "scheduler/preemption/round.hpp"

namespace yarnsim::preemption {

/// Each round takes a snapshot of the queues and lets the selectors pick containers. A container that is picked again
/// once its wait is over gets killed. AMs are warned in between, but those of a replay take no notice.
class Policy final : public Monitor, private ChangeWatcher {
 public:
  explicit Policy(SchedulerState& state) : state_(state), snapshot_(state.settings().partitions) {}

  void run_round() override;
  void take_shortcuts() override;

 private:
  struct Pick {
    const Candidate* candidate = nullptr;
    Millis wait{0};
  };

  void before_change(LeafQueue& /*leaf*/) override { at_rest_ = false; }
  bool would_do_nothing() const;

  Round begin_round();
  static std::vector<Pick> select(Round& round);
  void act_on(const Pick& pick);
  void forget_old_picks();

  SchedulerState& state_;
  Snapshot snapshot_;
  std::vector<ContainerName> killable_;  // As of the latest round under lazy preemption.
  std::map<ContainerName, Millis> first_picked_;

  bool skips_idle_rounds_ = false;
  bool at_rest_ = false;  // The latest round left nothing to act on, and nothing has changed since it began.
};

}  // namespace yarnsim::preemption
