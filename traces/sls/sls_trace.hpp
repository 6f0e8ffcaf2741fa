// Reads SLS's JSON traces: jobs, cluster changes and cluster entries.
#pragma once

#include <string_view>

#include "traces/formats.hpp"

namespace yarnsim {

/// A trace may state it in a record of its own: {"yarnsim.format": 1}.
inline constexpr int trace_format_version = 1;

bool is_sls_trace(std::string_view head);
void read_sls_traces(const Paths& files, ReadingContext& context, WorkloadSink& sink);

}  // namespace yarnsim
