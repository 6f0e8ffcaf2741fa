// The side effect of telling an AM its headroom (CapacityHeadroomProvider). The figure itself decides nothing.
#pragma once

#include "scheduler/state/queue_state.hpp"

namespace yarnsim {

/// Calls visit(partition) for each partition whose user limit the application's headroom reads.
void for_each_headroom_partition(const Application& app, auto visit) {
  bool any = false;
  for (PartitionId partition; partition.index < app.shares.size(); ++partition.index) {
    if (app.in(partition).requested) {
      any = true;
      visit(partition);
    }
  }
  if (!any) {
    visit(unlabelled);
  }
}

/// Recomputes the leaf's user limit, if that is due.
inline void read_headroom(const Application& app) {
  if (app.reached) {
    for_each_headroom_partition(
        app, [&](PartitionId partition) { app.leaf->users.shared_limit(partition, SchedulingMode::own_partition); });
  }
}

}  // namespace yarnsim
