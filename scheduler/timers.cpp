#include "scheduler/timers.hpp"

#include "scheduler/preemption/policy.hpp"

namespace yarnsim {
namespace {

/// A monitor of auto-created queues, whose work is the tree's.
class TreeMonitor final : public Monitor {
 public:
  TreeMonitor(QueueTree& tree, void (QueueTree::*round)()) : tree_(tree), round_(round) {}
  void run_round() override { (tree_.*round_)(); }

 private:
  QueueTree& tree_;
  void (QueueTree::*round_)();
};

std::unique_ptr<Monitor> make_monitor(SchedulerState& state, MonitorKind kind) {
  switch (kind) {
    case MonitorKind::queue_deletion:
      return std::make_unique<TreeMonitor>(state.tree, &QueueTree::delete_idle_queues);
    case MonitorKind::queue_management:
      return std::make_unique<TreeMonitor>(state.tree, &QueueTree::manage_leaves);
    case MonitorKind::preemption:
      break;
  }
  return std::make_unique<preemption::Policy>(state);
}

}  // namespace

Timers::Timers(SchedulerState& state, MultiNodePlacement& multi_node) {
  const SchedulerSettings& settings = state.settings();
  if (settings.multi_node.enabled && settings.multi_node.sorting_interval > Millis{0}) {
    intervals_.push_back(*settings.multi_node.sorting_interval);
    monitors_.push_back(&multi_node);
  }
  for (const auto& [kind, interval] : settings.monitors) {
    intervals_.push_back(interval);
    monitors_.push_back(owned_.emplace_back(make_monitor(state, kind)).get());
  }
}

void Timers::take_shortcuts() {
  for (Monitor* monitor : monitors_) {
    monitor->take_shortcuts();
  }
}

}  // namespace yarnsim
