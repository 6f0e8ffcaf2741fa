// From a submission to an application in a leaf, or to a refusal (RMAppManager, CapacityScheduler.addApplication).
#pragma once

#include <variant>

#include "scheduler/state/scheduler_state.hpp"

namespace yarnsim {

/// An admitted application has no attempt yet; a follow-up adds the first.
std::variant<Admission, Refusal> admit_application(SchedulerState& state, const Submission& submission);

}  // namespace yarnsim
