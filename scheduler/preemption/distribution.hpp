// The ideal distribution of the cluster, and what each leaf must give up to come closer to it.
#pragma once

#include "scheduler/preemption/division.hpp"
#include "scheduler/preemption/round.hpp"

namespace yarnsim::preemption {

/// Sets the leaves' surpluses in the round's snapshot (PreemptableResourceCalculator.computeIdealAllocation).
void find_surpluses(Round& round, DivisionRules rules);

}  // namespace yarnsim::preemption
