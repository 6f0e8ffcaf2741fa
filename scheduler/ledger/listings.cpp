#include "scheduler/ledger/listings.hpp"

#include <utility>

#include "scheduler/ledger/containers.hpp"

namespace yarnsim {
namespace {

/// Null once the application is gone.
LeafQueue* leaf_of_listed(SchedulerState& state, const Listing& listing) {
  const Application& app = state.applications[listing.app.index];
  return app.number == listing.name.job && !app.removed && state.nodes[listing.node].registered ? app.leaf : nullptr;
}

void unmark_killable(SchedulerState& state, LeafQueue& leaf, const Listing& listing) {
  const PartitionId partition = state.nodes[listing.node].partition;
  const auto entry = leaf.in(partition).killable.find(listing.name);
  if (entry == leaf.in(partition).killable.end()) {
    return;
  }
  state.announce_change(leaf);
  const Shape size = entry->second.updated(state.containers).size;
  for (QueueState* queue = &leaf; queue != nullptr; queue = queue->parent) {
    queue->in(partition).killable.erase(listing.name);
    queue->in(partition).killable_total -= size;
  }
}

/// Hadoop drops whatever the ask has reserved on the node now. If the listed reservation was fulfilled, that is nothing
/// or a later one. It then strikes off the listed loan, and the later one stays on the list for good
/// (AbstractLeafQueue.completedContainer).
void drop_reservation_in_place_of(SchedulerState& state, LeafQueue& leaf, const Listing& listing, const AskKey& key) {
  Container* reservation = state.nodes[listing.node].reservation;
  if (reservation != nullptr && reservation->job_number == listing.name.job &&
      reservation->ask->key.rank() == key.rank()) {
    Listings::node_type its_loan = leaf.loans.extract(reservation->name());
    drop_reservation(state, *reservation);
    leaf.loans.insert(std::move(its_loan));
    leaf.loans.erase(listing.name);
  }
}

}  // namespace

/// Marking it twice counts its size twice, and ending it takes that off once (PreemptableQueue.addKillableContainer).
void mark_killable(SchedulerState& state, const Listing& listing) {
  Node& node = state.nodes[listing.node];
  state.announce_change(as_leaf(state.queue(listing.queue)));
  if (Container* container = state.containers.find(listing.id)) {
    container->is_killable = true;
    if (container->holds_space) {
      state.nodes.mark_killable(node, *container);
    }
  }
  if (LeafQueue* leaf = leaf_of_listed(state, listing); leaf != nullptr && leaf->spec.registered) {
    for (QueueState* queue = leaf; queue != nullptr; queue = queue->parent) {
      queue->in(node.partition).killable_total += listing.size;
      queue->in(node.partition).killable[listing.name] = listing;
    }
  }
}

void strike_off(SchedulerState& state, const Listing& listing) {
  if (LeafQueue* leaf = leaf_of_listed(state, listing)) {
    unmark_killable(state, *leaf, listing);
    leaf->loans.erase(listing.name);
  }
}

void kill_listed(SchedulerState& state, const Listing& listing, Ending end) {
  LeafQueue* leaf = leaf_of_listed(state, listing);
  if (leaf == nullptr) {
    return;
  }
  if (listing.reserved_for) {
    drop_reservation_in_place_of(state, *leaf, listing, *listing.reserved_for);
  } else if (Container* container = state.containers.find(listing.id); container != nullptr && container->is_live()) {
    end(state, *container, ContainerEnd::preempted);
  }
  unmark_killable(state, *leaf, listing);
}

}  // namespace yarnsim
