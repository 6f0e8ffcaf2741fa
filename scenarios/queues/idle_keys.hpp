// Warnings of keys that do not do what their author expects.
#pragma once

#include "scenarios/settings_reader.hpp"
#include "scheduler/settings.hpp"

namespace yarnsim {

/// Each yarn.scheduler.capacity key that nothing has read, with its likeliest cause. Call it after all the readers.
void warn_of_unread_keys(SettingsReader& reader, const SchedulerSettings& settings);

/// Settings that change scheduling in Hadoop, but not in a replay.
void warn_of_unmodelled_settings(SettingsReader& reader);

}  // namespace yarnsim
