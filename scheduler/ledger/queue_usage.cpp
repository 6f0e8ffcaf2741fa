#include "scheduler/ledger/queue_usage.hpp"

namespace yarnsim {
namespace {

QueueShare& share_to_change(SchedulerState& state, QueueState& queue, PartitionId partition) {
  QueueShare& share = queue.in(partition);
  if (!share.unreported) {
    share.unreported = true;
    state.unreported_usage.emplace_back(queue.id, partition);
  }
  return share;
}

float share_of(const Measures& measures, PartitionId partition, const Resource& used, const Resource& whole) {
  const Resource& total = measures.total(partition);
  return measures.calculator.any_positive(total) ? measures.calculator.divide(total, used, whole) : 0;
}

void update_absolute_use(const Measures& measures, PartitionId partition, QueueShare& share) {
  if (!share.has_capacity) {
    share.absolute_used_capacity = share_of(measures, partition, share.used, measures.total(partition));
  }
}

/// CSQueueUtils.updateUsedCapacity
void update_used_capacity(const Measures& measures, PartitionId partition, QueueShare& share) {
  if (share.guaranteed_share > 0) {  // DRF's division, with its divisor at hand.
    const double used_share = measures.by(partition).largest_share(share.used);
    share.used_capacity = static_cast<float>(used_share / share.guaranteed_share);
  } else {
    share.used_capacity = share_of(measures, partition, share.used, share.nominal_guarantee);
  }
  update_absolute_use(measures, partition, share);
}

}  // namespace

void add_used(SchedulerState& state, Application& app, PartitionId partition, const Resource& amount) {
  for (QueueState* queue = app.leaf; queue != nullptr; queue = queue->parent) {
    QueueShare& share = share_to_change(state, *queue, partition);
    share.used += amount;
    if (queue->parent != nullptr) {
      update_used_capacity(state.measures, partition, share);
    }
    if (share.place.is_listed) {
      queue->parent->in(partition).asking_children.reposition(*queue);
    }
  }
  Users& users = app.leaf->users;
  users.add_usage(*app.user, partition, amount);
  app.leaf->active.usage_changed(app);
  if (state.settings().allocation.user_metrics) {  // The metric of a user's headroom reads the limit at once.
    users.shared_limit(partition, SchedulingMode::own_partition);
  }
}

void add_reserved(SchedulerState& state, Application& app, PartitionId partition, const Resource& amount) {
  state.note_change(app);
  app.in(partition).reserved += amount;
  app.user->in(partition).reserved += amount;
  for (QueueState* queue = app.leaf; queue != nullptr; queue = queue->parent) {
    share_to_change(state, *queue, partition).reserved += amount;
  }
}

void add_pending(SchedulerState& state, LeafQueue& leaf, PartitionId partition, const Resource& size,
                 std::int64_t count) {
  const Resource amount = size * count;
  for (QueueState* queue = &leaf; queue != nullptr; queue = queue->parent) {
    QueueShare& share = share_to_change(state, *queue, partition);
    share.pending += amount;
    const bool asked = share.pending_containers > 0;
    share.pending_containers += count;
    if (asked != (share.pending_containers > 0) && queue->parent != nullptr) {
      for (QueueShare& of_parent : queue->parent->shares) {
        of_parent.asking_children.relist(*queue);
      }
    }
  }
}

void adopt_entitlements(const SchedulerState& state, QueueState& queue) {
  const Measures& measures = state.measures;
  for (PartitionId partition; partition.index < measures.partition_count(); ++partition.index) {
    const Entitlement& entitlement = queue.spec.in(partition);
    QueueShare& share = queue.in(partition);
    share.accessible = entitlement.accessible;
    share.maximum = entitlement.maximum;
    share.has_capacity = entitlement.absolute_capacity > 0;
    share.nominal_guarantee = measures.calculator.max(
        measures.total(partition), state.tree.nominal_guarantee(queue.id, partition), measures.minimum_allocation);
    if (measures.calculator.is_dominant()) {
      share.guaranteed_share = measures.by(partition).largest_share(share.nominal_guarantee);
    }
    update_absolute_use(measures, partition, share);
  }
}

void remeasure_use(const Measures& measures, QueueState& queue) {
  for (PartitionId partition; partition.index < measures.partition_count(); ++partition.index) {
    update_used_capacity(measures, partition, queue.in(partition));
  }
}

}  // namespace yarnsim
