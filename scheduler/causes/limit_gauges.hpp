// The gauges of queues and users: whether their limits let in another container of some size.
#pragma once

#include <memory>
#include <vector>

#include "scheduler/causes/rooms.hpp"

namespace yarnsim {

/// A gauge lasts as long as somebody holds it, or one that reads it.
class LimitGauges {
 public:
  explicit LimitGauges(const SchedulerState& state) : state_(state) {}

  /// The last gauge on the way from the room to this application. It is right after the next restate().
  /// No limit keeps an application from a node that it has reserved.
  std::shared_ptr<const Gauge> gauge_for(const Application& app, PartitionId partition,
                                         const std::shared_ptr<Room>& room, bool has_reservation);

  /// Call it when one of the leaf's gauges has been let go.
  void drop_unused(const QueueState& leaf, PartitionId partition, const User* user);
  /// Something has changed in the leaf.
  void mark(const QueueState& leaf);
  void restate(Millis now);

  /// What the leaf's containers held when one of its gauges last found it below its guarantee.
  const Resource& held_by(QueueId leaf, PartitionId partition) const;

 private:
  struct SizedGauge {
    Shape size;
    Ruling ruling;  // Repeats the gauge's, so that a look which changes nothing does not touch that.
    const Gauge* source = nullptr;
    std::weak_ptr<Gauge> gauge;

    /// `figures` is called only for a new ruling.
    void rule(Millis now, const Ruling& new_ruling, auto figures) {
      if (new_ruling != ruling) {
        ruling = new_ruling;
        gauge.lock()->rule(now, ruling, figures());
      }
    }
  };
  using SizedGauges = std::vector<SizedGauge>;

  struct UserGauges {
    const User* user = nullptr;
    SizedGauges gauges;
  };

  struct ShareGauges {
    SizedGauges guarantees;
    SizedGauges maximums;
    std::vector<UserGauges> users;
    Resource held;
  };

  struct QueueGauges {
    const QueueState* queue = nullptr;
    bool marked = false;
    bool has_maximum = false;  // It has had a gauge for one.
    std::vector<ShareGauges> shares;
  };

  static std::shared_ptr<const Gauge> find_or_add(SizedGauges& gauges, Shape size, std::shared_ptr<const Gauge> source);

  QueueGauges& gauges_of(const QueueState& queue);
  std::shared_ptr<const Gauge> through_maximums(const QueueState& queue, PartitionId partition, Shape size,
                                                std::shared_ptr<const Gauge> source);
  void restate_maximums(Millis now, const QueueState& queue, PartitionId partition, SizedGauges& gauges) const;
  void restate_guarantees(Millis now, const LeafQueue& leaf, PartitionId partition, ShareGauges& share) const;
  void restate_users(Millis now, const LeafQueue& leaf, PartitionId partition, std::vector<UserGauges>& users) const;

  const SchedulerState& state_;
  std::vector<QueueGauges> queues_;  // By QueueId.
  std::vector<QueueId> marked_;
  bool any_has_maximum_ = false;
};

}  // namespace yarnsim
