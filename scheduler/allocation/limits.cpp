#include "scheduler/allocation/limits.hpp"

namespace yarnsim {

/// Whatever the partition, the test is on unlabelled usage and reservations (canAssignToUser).
bool can_trade_user_excess(const SchedulerState& state, const Application& app, const Resource& limit) {
  return state.settings().allocation.continue_looking &&
         !state.measures.less(limit, app.user->in(unlabelled).used - app.in(unlabelled).reserved);
}

const QueueState* first_queue_over_maximum(const Measures& measures, const LeafQueue& leaf, const Pass& pass,
                                           const Resource& growth) {
  for (const QueueState* queue = &leaf; queue != nullptr; queue = queue->parent) {
    const QueueShare& share = queue->in(pass.partition);
    const Resource& maximum = pass.mode == SchedulingMode::lend ? measures.total(pass.partition) : share.maximum;
    if (!fits_under(measures, share.used, growth, maximum)) {
      return queue;
    }
  }
  return nullptr;
}

bool is_below_guarantee(const Measures& measures, const LeafQueue& leaf, PartitionId partition) {
  const Entitlement& entitlement = leaf.spec.in(partition);
  const Resource& used = leaf.in(partition).used;
  if (!entitlement.guaranteed.is_zero()) {
    return measures.less(used, entitlement.guaranteed);
  }
  const Resource& total = measures.total(partition);
  return measures.calculator.divide(total, used, total) < entitlement.absolute_capacity;
}

}  // namespace yarnsim
