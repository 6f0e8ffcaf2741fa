// The search for the next container: down the queue tree, most deserving child first, to an application.
#pragma once

#include <cstdint>

#include "scheduler/allocation/allocator.hpp"
#include "scheduler/state/scheduler_state.hpp"

namespace yarnsim {

class Parking;

/// Even a walk that finds nothing has effects. Each leaf that it visits remembers its limit, recomputes its user
/// limit and retakes its fair snapshots, and each ask that it tries counts the chance.
class QueueWalk {
 public:
  QueueWalk(SchedulerState& state, Allocator& allocator) : state_(state), allocator_(allocator) {}

  /// `node` is null under multi-node placement.
  Proposal search(PartitionId partition, Node* node);

  /// From now on, visits that cannot reach an ask may be put off.
  void park_with(Parking& parking) { parking_ = &parking; }
  /// Makes a visit that was put off. `room` is what the queue's parent had for its children.
  void pay_visit(QueueState& queue, const Pass& pass, const Resource& room);

 private:
  /// Of several children's results, the first in this list stands for their parent.
  enum class Result : std::uint8_t {
    proposed,
    blocked,  // An ask exceeds its leaf's headroom.
    nothing,
    nothing_to_reach,  // No limit and no node would have made a difference.
  };

  bool finds_proposal(const Pass& pass);
  /// When the result is `blocked`, these set `withheld` to the room that later queues may not use.
  Result visit(QueueState& queue, const Pass& pass, const Resource& limit, Resource& withheld);
  Result visit_parent(QueueState& parent, const Pass& pass, const Resource& limit, Resource& withheld);
  Result visit_leaf(LeafQueue& leaf, const Pass& pass, const Resource& limit, Resource& withheld);
  Result visit_application(Application& app, const Pass& pass, const Resource& leaf_limit);
  bool is_over_limit(const Application& app, const Pass& pass) const;
  void judge_user(Users& users, User& user, const Pass& pass) const;
  Result make_offer(Application& app, const Pass& pass, const Resource& leaf_limit, bool over_user_limit);

  SchedulerState& state_;
  Allocator& allocator_;
  Parking* parking_ = nullptr;
  Proposal proposal_;
};

}  // namespace yarnsim
