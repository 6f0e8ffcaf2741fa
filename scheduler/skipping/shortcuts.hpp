// All that lets the scheduler leave work out without changing any decision.
#pragma once

#include "scheduler/allocation/node_scheduling.hpp"
#include "scheduler/allocation/regular_allocator.hpp"
#include "scheduler/skipping/idle_calls.hpp"
#include "scheduler/skipping/parking.hpp"
#include "scheduler/skipping/tape.hpp"

namespace yarnsim {

class Shortcuts {
 public:
  /// Hooks itself into the pieces that it is given.
  Shortcuts(SchedulerState& state, RegularAllocator& allocator, QueueWalk& walk, NodeScheduling& scheduling,
            const MultiNodePlacement& multi_node);

  /// Whether no node's beat can have any effect, until the next change, unless it has something to report.
  bool is_idle() const;

  /// Has the effect of a beat with nothing to report, if that beat decides nothing. If it returns false, it has had
  /// no effect, and the beat must be made.
  bool absorb_beat(NodeId node) {
    if (multi_node_) {
      return is_idle();
    }
    const Standing standing = state_.nodes.standing(node);
    if (standing == Standing::reserved) {
      return absorb_re_reservation(state_.nodes[node]);
    }
    return standing == Standing::full || tape_.replay(node);
  }

 private:
  bool absorb_re_reservation(const Node& node) const;

  SchedulerState& state_;
  bool multi_node_;
  Tape tape_;
  Parking parking_;
  IdleCalls idle_calls_;
};

}  // namespace yarnsim
