// Explanations for scripts.
#pragma once

#include "analysis/waits/explanation.hpp"
#include "support/json_text.hpp"

namespace yarnsim {

Json explanation_json(const RunExplanation& run);
Json explanation_json(const JobExplanation& job);

}  // namespace yarnsim
