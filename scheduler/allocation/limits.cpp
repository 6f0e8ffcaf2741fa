#include "scheduler/allocation/limits.hpp"

namespace yarnsim {

bool is_below_limit(const SchedulerState& state, const Resource& used, const Resource& limit,
                    const Resource& releasable) {
  const Measures& measures = state.measures;
  return measures.less(used, limit) ||
         (state.settings().allocation.continue_looking && measures.less(used - releasable, limit));
}

/// It reads its reservations from its metrics, which know only memory and vcores of the unlabelled partition
/// (AbstractParentQueue.assignContainers).
bool parent_is_below_limit(const SchedulerState& state, const QueueState& parent, const Pass& pass,
                           const Resource& limit) {
  const QueueShare& share = parent.in(pass.partition);
  const Resource& reserved = parent.in(unlabelled).reserved;
  return is_below_limit(state, share.used - share.killable_total, binding_limit(state.measures, parent, pass, limit),
                        {reserved.memory(), reserved.vcores()});
}

/// Whatever the partition, the test is on unlabelled usage and reservations (canAssignToUser).
std::optional<Resource> tradable_user_excess(const SchedulerState& state, const Application& app, PartitionId partition,
                                             const Resource& limit) {
  const User& user = *app.user;
  if (!state.settings().allocation.continue_looking ||
      state.measures.less(limit, user.in(unlabelled).used - app.in(unlabelled).reserved)) {
    return std::nullopt;
  }
  return user.in(partition).used - limit;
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
