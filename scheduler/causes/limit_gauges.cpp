#include "scheduler/causes/limit_gauges.hpp"

#include <algorithm>
#include <utility>

#include "scheduler/causes/figures.hpp"
#include "scheduler/causes/rulings.hpp"

namespace yarnsim {

std::shared_ptr<const Gauge> LimitGauges::gauge_for(const Application& app, PartitionId partition,
                                                    const std::shared_ptr<Room>& room, bool has_reservation) {
  std::shared_ptr<const Gauge> gauge(room, &room->gauge);
  if (!has_reservation) {
    gauge = through_maximums(*app.leaf, partition, room->size, std::move(gauge));
  }
  ShareGauges& share = gauges_of(*app.leaf).shares[partition.index];
  mark(*app.leaf);
  gauge = find_or_add(share.guarantees, room->size, std::move(gauge));
  if (has_reservation) {
    return gauge;
  }
  auto user = std::ranges::find(share.users, app.user, &UserGauges::user);
  if (user == share.users.end()) {
    user = share.users.insert(user, {.user = app.user});
  }
  return find_or_add(user->gauges, room->size, std::move(gauge));
}

std::shared_ptr<const Gauge> LimitGauges::through_maximums(const QueueState& queue, PartitionId partition, Shape size,
                                                           std::shared_ptr<const Gauge> source) {
  if (queue.parent != nullptr) {
    source = through_maximums(*queue.parent, partition, size, std::move(source));
  }
  if (!has_own_maximum(state_.measures, queue, partition)) {
    return source;
  }
  QueueGauges& gauges = gauges_of(queue);
  gauges.has_maximum = any_has_maximum_ = true;
  return find_or_add(gauges.shares[partition.index].maximums, size, std::move(source));
}

/// A source serves one size, so it identifies the gauge.
std::shared_ptr<const Gauge> LimitGauges::find_or_add(SizedGauges& gauges, Shape size,
                                                      std::shared_ptr<const Gauge> source) {
  if (const auto found = std::ranges::find(gauges, source.get(), &SizedGauge::source); found != gauges.end()) {
    return found->gauge.lock();
  }
  const Gauge* const source_address = source.get();
  auto gauge = std::make_shared<Gauge>(std::move(source));
  gauges.push_back({size, {}, source_address, gauge});
  return gauge;
}

void LimitGauges::drop_unused(const QueueState& leaf, PartitionId partition, const User* user) {
  const auto is_unused = [](const SizedGauge& each) { return each.gauge.expired(); };
  ShareGauges& share = queues_[leaf.id.index].shares[partition.index];
  std::erase_if(share.guarantees, is_unused);
  if (const auto found = std::ranges::find(share.users, user, &UserGauges::user); found != share.users.end()) {
    std::erase_if(found->gauges, is_unused);
    if (found->gauges.empty()) {
      share.users.erase(found);
    }
  }
  for (const QueueState* queue = &leaf; queue != nullptr; queue = queue->parent) {
    if (QueueGauges& gauges = queues_[queue->id.index]; gauges.has_maximum) {
      std::erase_if(gauges.shares[partition.index].maximums, is_unused);
    }
  }
  mark(leaf);
}

LimitGauges::QueueGauges& LimitGauges::gauges_of(const QueueState& queue) {
  queues_.resize(std::max(queues_.size(), state_.queues.size()));
  QueueGauges& gauges = queues_[queue.id.index];
  gauges.queue = &queue;
  gauges.shares.resize(queue.shares.size());
  return gauges;
}

void LimitGauges::mark(const QueueState& leaf) {
  for (const QueueState* queue = &leaf; queue->parent != nullptr && (queue == &leaf || any_has_maximum_);
       queue = queue->parent) {
    const QueueId id = queue->id;
    if (id.index >= queues_.size()) {
      continue;
    }
    QueueGauges& gauges = queues_[id.index];
    if (!gauges.marked && gauges.queue != nullptr && (queue == &leaf || gauges.has_maximum)) {
      gauges.marked = true;
      marked_.push_back(id);
    }
  }
}

void LimitGauges::restate(Millis now) {
  for (const QueueId id : marked_) {
    QueueGauges& gauges = queues_[id.index];
    const QueueState& queue = *gauges.queue;
    gauges.marked = false;
    for (PartitionId partition; partition.index < gauges.shares.size(); ++partition.index) {
      ShareGauges& share = gauges.shares[partition.index];
      if (!share.maximums.empty()) {
        restate_maximums(now, queue, partition, share.maximums);
      }
      if (!share.guarantees.empty() && queue.is_leaf) {
        restate_guarantees(now, as_leaf(queue), partition, share);
        restate_users(now, as_leaf(queue), partition, share.users);
      }
    }
  }
  marked_.clear();
}

/// An ask that does not fit under the maximum stops the queue, and those behind it that would fit.
void LimitGauges::restate_maximums(Millis now, const QueueState& queue, PartitionId partition,
                                   SizedGauges& gauges) const {
  const Measures& measures = state_.measures;
  const QueueShare& share = queue.in(partition);
  const auto ruling_for = [&](const SizedGauge& each) {
    return ruling_of_maximum(measures, queue, partition, each.size);
  };
  const bool any_too_big = std::ranges::any_of(gauges, [&](const auto& each) { return ruling_for(each) != Ruling{}; });
  for (SizedGauge& each : gauges) {
    const Ruling own = any_too_big ? ruling_for(each) : Ruling{};
    each.rule(now, any_too_big && own == Ruling{} ? Ruling::of(Condition::withheld) : own,
              [&] { return figures_of_limit(measures, queue.id, share.used, each.size, share.maximum); });
  }
}

void LimitGauges::restate_guarantees(Millis now, const LeafQueue& leaf, PartitionId partition,
                                     ShareGauges& share) const {
  const Resource held = leaf.in(partition).used - leaf.in(partition).reserved;
  const Resource owed = leaf.spec.in(partition).guaranteed - held;
  for (SizedGauge& each : share.guarantees) {
    const Ruling ruling = ruling_of_guarantee(state_.measures, leaf.in(partition), owed, each.size);
    each.rule(now, ruling, [] { return Figures{}; });
    if (ruling.condition == Condition::lent_out) {
      share.held = held;
    }
  }
}

void LimitGauges::restate_users(Millis now, const LeafQueue& leaf, PartitionId partition,
                                std::vector<UserGauges>& users) const {
  if (users.empty()) {
    return;
  }
  const Measures& measures = state_.measures;
  const Resource shared_limit = leaf.users.peek_shared_limit(partition, SchedulingMode::own_partition);
  for (UserGauges& of_user : users) {
    const Resource& held = of_user.user->in(partition).used;
    const Resource limit = leaf.users.weighted(shared_limit, *of_user.user);
    const Ruling ruling = ruling_of_user_limit(measures, *of_user.user, partition, limit);
    for (SizedGauge& each : of_user.gauges) {
      each.rule(now, ruling, [&] {
        Figures figures =
            figures_in(tightest_type(measures.calculator, held, measures.cluster), held, each.size, limit);
        figures.queue = leaf.id;
        return figures;
      });
    }
  }
}

const Resource& LimitGauges::held_by(QueueId leaf, PartitionId partition) const {
  return queues_[leaf.index].shares[partition.index].held;
}

}  // namespace yarnsim
