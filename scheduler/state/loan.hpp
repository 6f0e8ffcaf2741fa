// A leaf's list of what its unlabelled asks hold on the nodes of shared partitions. Preemption takes that first.
#pragma once

#include <map>
#include <optional>

#include "scheduler/state/ask.hpp"

namespace yarnsim {

/// One that began as a reservation is listed as that even once it is fulfilled, and with the size that it had then
/// (AbstractLeafQueue.ignorePartitionExclusivityRMContainers).
struct Loan {
  ContainerId container;
  NodeId node;
  Shape size;
  std::optional<AskKey> reserved_for;
};

using Loans = std::map<ContainerName, Loan>;

}  // namespace yarnsim
