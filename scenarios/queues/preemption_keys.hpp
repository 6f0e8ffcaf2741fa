// The keys of the preemption monitor.
#pragma once

#include "scenarios/settings_reader.hpp"
#include "scheduler/settings.hpp"

namespace yarnsim {

/// A value that Hadoop cannot read is an error only if the monitor is among those of `scheduler`.
PreemptionSettings read_preemption_settings(SettingsReader& reader, const SchedulerSettings& scheduler);

/// Hadoop accepts a refresh with such a value, and stops preempting.
PreemptionSettings read_refreshed_preemption_settings(SettingsReader& reader);

}  // namespace yarnsim
