// A run's summary, as the terminal shows it.
#pragma once

#include <string>

#include "analysis/summary.hpp"

namespace yarnsim {

/// The totals, a table by queue, and what there is to say of devices, preemption and the recorded run.
std::string summary_text(const Summary& summary);

}  // namespace yarnsim
