// Mapping rules: the first that matches an application, and has a usable target, places it (CSMappingPlacementRule).
#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "scheduler/protocol.hpp"
#include "scheduler/queues/queue_tree.hpp"

namespace yarnsim {

/// The full path of a leaf that exists or can be created, or "" if no rule places the application.
std::variant<std::string, Refusal> apply_mapping_rules(const QueueTree& tree, const Submission& submission,
                                                       std::string_view user);

/// Reports each rule whose target Hadoop can tell in advance to be unusable.
void check_mapping_rules(const QueueTree& tree, Problems& problems);

}  // namespace yarnsim
