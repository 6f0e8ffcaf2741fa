// Replays jobs on a cluster under the CapacityScheduler.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "resources/devices/device_settings.hpp"
#include "sim/events.hpp"
#include "support/time.hpp"
#include "traces/model.hpp"

namespace yarnsim {

struct SchedulerSettings;

/// When nodes and AMs speak, and when the run ends. Intervals and the kill delay are at least 1 ms.
struct ReplaySettings {
  Millis node_interval{1000};
  Millis master_interval{1000};
  Millis tick{1000};
  Millis kill_delay{250};
  bool beat_on_completion = true;
  Millis until = never;  // The last instant replayed.
  Millis stall{600'000};
  std::uint64_t seed = 0;  // Any but 0 shifts the nodes' phases.
  bool every_heartbeat = false;
  bool wait_causes = true;
  DeviceSettings devices;
};

/// What each refresh-queues change loads, by ClusterChange::subject. Null for a file that Hadoop would refuse.
using QueueRefreshes = std::map<std::string, std::shared_ptr<const SchedulerSettings>, std::less<>>;

/// Replays on several threads may share everything here but the jobs' source.
struct ReplayInputs {
  const ReplaySettings& settings;
  const SchedulerSettings& scheduler;
  std::span<const NodeSpec> nodes;
  std::span<const ClusterChange> changes;  // In file order.
  const QueueRefreshes& refreshes;
  JobSource& jobs;
  /// Whether some job may run after another. If so, all jobs are read before the run starts, and not streamed.
  bool has_dependencies = true;
};

/// Throws InputError for a fault that only the run can find, and passes on whatever an observer throws.
RunEnd replay(const ReplayInputs& inputs, std::span<Observer* const> observers);

}  // namespace yarnsim
