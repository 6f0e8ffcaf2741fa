#include "scheduler/allocation/commit.hpp"

#include <algorithm>
#include <vector>

#include "scheduler/allocation/limits.hpp"
#include "scheduler/ledger/containers.hpp"
#include "scheduler/ledger/listings.hpp"
#include "scheduler/ledger/queue_usage.hpp"

namespace yarnsim {
namespace {

/// The killable containers that make way for an allocation.
struct Victims {
  std::vector<Container*> containers;
  Resource size;
  bool any_ended = false;
};

/// Hadoop leaves out those whose application is gone (getSchedulerContainersToRelease).
Victims victims_of(const Node& node, std::uint32_t count) {
  Victims victims;
  for (Container* container : std::span(node.killable).first(count)) {
    if (application_outlives(*container)) {
      victims.containers.push_back(container);
      victims.size += container->size();
      victims.any_ended |= !container->is_live();
    }
  }
  return victims;
}

/// FiCaSchedulerApp.accept
bool node_accepts(const Measures& measures, const Proposal& proposal, const Victims& victims) {
  return !victims.any_ended && measures.fits(proposal.ask->size, proposal.node->free + victims.size);
}

/// AbstractLeafQueue.accept
bool user_accepts(const Measures& measures, const Proposal& proposal, const Resource& released) {
  const Application& app = *proposal.ask->app;
  const PartitionId partition = proposal.node->partition;
  const UserShare& share = app.user->in(partition);
  return !share.verdicts[proposal.mode].over_limit ||
         !measures.less(app.leaf->users.limit_of(*app.user, partition, proposal.mode), share.used - released);
}

/// Unlike the walk, this wants every type under every ancestor's maximum.
bool queues_accept(const Measures& measures, const Proposal& proposal, const Resource& released) {
  const Pass pass{proposal.node->partition, proposal.mode};
  return user_accepts(measures, proposal, released) &&
         first_queue_over_maximum(measures, *proposal.ask->app->leaf, pass, *proposal.ask->size - released) == nullptr;
}

/// A victim in the same leaf is spared, though its space was counted on (AbstractLeafQueue.internalReleaseContainer).
void kill_victims(SchedulerState& state, const Victims& victims, const LeafQueue& taker) {
  for (Container* victim : victims.containers) {
    if (victim->app->leaf != &taker) {
      end_container(state, *victim, ContainerEnd::preempted);
    }
  }
}

/// AbstractParentQueue.killContainersToEnforceMaxQueueCapacity
void enforce_maximums(SchedulerState& state, const LeafQueue& leaf, PartitionId partition) {
  const Measures& measures = state.measures;
  for (QueueState* queue = leaf.parent; queue != nullptr; queue = queue->parent) {
    const QueueShare& share = queue->in(partition);
    if (share.killable.empty() || !measures.less(share.maximum, share.used)) {
      continue;
    }
    for (auto next = share.killable.begin();
         next != share.killable.end() && measures.by(partition).less(share.maximum, share.used);) {
      const Listing victim = next->second;
      kill_listed(state, victim, end_container);
      next = share.killable.upper_bound(victim.name);
    }
  }
}

bool commit_allocation(SchedulerState& state, const Proposal& proposal, const Allocated& allocated) {
  const Victims victims = victims_of(*proposal.node, allocated.victims);
  const Resource released = allocated.trades != nullptr ? victims.size + allocated.trades->size() : victims.size;
  if (!node_accepts(state.measures, proposal, victims) || !queues_accept(state.measures, proposal, released)) {
    return false;
  }
  Application& app = *proposal.ask->app;
  const Container& container = allocate_container(state, *proposal.ask, *proposal.node, allocated.locality);
  kill_victims(state, victims, *app.leaf);
  if (allocated.trades != nullptr) {
    drop_reservation(state, *allocated.trades);
  }
  // Last, because the user's share is a running float sum, in which the order shows (AbstractLeafQueue.apply).
  add_used(state, app, proposal.node->partition, container.size());
  return true;
}

bool commit_reservation(SchedulerState& state, const Proposal& proposal) {
  if (!queues_accept(state.measures, proposal, {})) {
    return false;
  }
  reserve_container(state, *proposal.ask, *proposal.node);
  return true;
}

}  // namespace

bool commit(SchedulerState& state, const Proposal& proposal) {
  // Only multi-node placement can propose such a node.
  if (!proposal.node->registered || proposal.node->reservation != nullptr) {
    return false;
  }
  const auto* allocated = std::get_if<Allocated>(&proposal.outcome);
  const bool accepted =
      allocated != nullptr ? commit_allocation(state, proposal, *allocated) : commit_reservation(state, proposal);
  if (accepted) {
    enforce_maximums(state, *proposal.ask->app->leaf, proposal.node->partition);
  }
  return accepted;
}

bool commit_for_reservation(SchedulerState& state, const Proposal& proposal) {
  const auto* allocated = std::get_if<Allocated>(&proposal.outcome);
  if (allocated == nullptr) {
    if (!state.settings().allocation.continue_looking) {  // The pre-check then reads this count.
      state.announce_change(*proposal.ask->app->leaf);
    }
    ++proposal.ask->re_reservations;
    return true;
  }
  const Victims victims = victims_of(*proposal.node, allocated->victims);
  if (!node_accepts(state.measures, proposal, victims)) {
    return false;
  }
  allocate_container(state, *proposal.ask, *proposal.node, allocated->locality);
  kill_victims(state, victims, *proposal.ask->app->leaf);
  return true;
}

}  // namespace yarnsim
