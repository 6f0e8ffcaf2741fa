// Lets an ask that tries many nodes pass the full ones with a glance.
#pragma once

#include "scheduler/allocation/ask_rules.hpp"

namespace yarnsim {

/// Whether the ask counts the same chance on every node that it does not get, whatever the reason.
inline bool counts_alike_on_every_node(const Trial& trial) {
  return trial.mode == SchedulingMode::own_partition && trial.ask->relax_locality &&
         !trial.ask->places.may_be_strict() && trial.ask->app->blacklist.empty();
}

inline bool lacks_room_for(const Measures& measures, const Ask& ask, const Node& node) {
  return !measures.calculator.has_room(node.free, ask.size) && node.killable.empty();
}

}  // namespace yarnsim
