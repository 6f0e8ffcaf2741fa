// What the readers of the scheduler's keys share.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "scenarios/settings_reader.hpp"
#include "scheduler/queues/queue_settings.hpp"

namespace yarnsim {

inline constexpr std::string_view capacity_prefix = "yarn.scheduler.capacity.";
inline constexpr std::string_view labels_infix = "accessible-node-labels.";

inline std::string capacity_key(std::string_view name) { return std::string(capacity_prefix).append(name); }
/// With its last dot.
inline std::string queue_prefix(std::string_view path) { return capacity_key(path).append("."); }

/// The full name of a class in or below the package of Hadoop's schedulers.
inline std::string scheduler_class(std::string_view name) {
  return std::string("org.apache.hadoop.yarn.server.resourcemanager.scheduler.").append(name);
}

template <class Value>
Given<Value> written_at(const SettingsReader& reader, const std::string& key, std::optional<Value> value) {
  return value ? Given<Value>({std::move(*value), key, reader.origin(key)}) : std::nullopt;
}

/// Runs `read` for keys that Hadoop does not look at until later. It returns their errors, and reports them as
/// warnings that end in `consequence`.
std::vector<Problem> read_leniently(SettingsReader& reader, std::string_view consequence,
                                    const std::function<void(SettingsReader&)>& read);

/// Whether a key of the ResourceManager is set where it can see it. It cannot in capacity-scheduler.xml.
bool reaches_resource_manager(SettingsReader& reader, std::string_view key);

/// Integer.parseInt: nothing is trimmed.
std::optional<int> parse_java_int(std::string_view text);

/// The pieces that are not blank, between commas and line ends.
std::vector<std::string> read_list(SettingsReader& reader, std::string_view key);

}  // namespace yarnsim
