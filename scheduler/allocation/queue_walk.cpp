#include "scheduler/allocation/queue_walk.hpp"

#include <algorithm>
#include <utility>

#include "scheduler/allocation/limits.hpp"
#include "scheduler/skipping/parking.hpp"
#include "support/invariant.hpp"

namespace yarnsim {
namespace {

/// Under fifo-with-partitions, a listed label has an order of its own, and all others share one.
bool is_in_order_for(const SchedulerState& state, const LeafQueue& leaf, const Application& app,
                     PartitionId partition) {
  const auto& listed = leaf.spec.given.separately_ordered_partitions;
  if (!listed) {
    return true;
  }
  const auto order_of = [&](const std::string& label) { return std::ranges::find(listed->value, label); };
  return order_of(app.label.value_or("")) == order_of(state.settings().partitions[partition.index].name);
}

template <class Iterator>
Iterator next_to_visit(Iterator entry, Iterator end, bool passes_quiet) {
  ++entry;
  return passes_quiet ? std::find_if(entry, end, [](const ApplicationOrder::Entry& each) { return !each.is_quiet; })
                      : entry;
}

}  // namespace

/// What a shared partition's own asks leave over is lent to unlabelled ones.
Proposal QueueWalk::search(PartitionId partition, Node* node) {
  const bool is_found = finds_proposal({partition, SchedulingMode::own_partition, node}) ||
                        (state_.is_shared(partition) && finds_proposal({partition, SchedulingMode::lend, node}));
  return is_found ? proposal_ : Proposal{};
}

bool QueueWalk::finds_proposal(const Pass& pass) {
  QueueState& root = state_.root();
  if (!has_work_in(root, pass.partition, pass.mode)) {
    return false;
  }
  Resource withheld;
  // Lending starts from the size of the unlabelled partition (CapacityScheduler.allocateOrReserveNewContainers).
  return visit(root, pass, state_.measures.total(pass.asked()), withheld) == Result::proposed;
}

void QueueWalk::pay_visit(QueueState& queue, const Pass& pass, const Resource& room) {
  Resource withheld;
  const Result result = visit(queue, pass, limit_of_child(state_.measures, queue.in(pass.partition), room), withheld);
  ensure(result == Result::nothing || result == Result::nothing_to_reach, "a visit that was put off reaches no ask");
}

QueueWalk::Result QueueWalk::visit(QueueState& queue, const Pass& pass, const Resource& limit, Resource& withheld) {
  const Result result =
      queue.is_leaf ? visit_leaf(as_leaf(queue), pass, limit, withheld) : visit_parent(queue, pass, limit, withheld);
  if (result == Result::nothing_to_reach && parking_ != nullptr && !parking_->park(queue, pass)) {
    return Result::nothing;
  }
  return result;
}

/// AbstractParentQueue.assignContainersToChildQueues
QueueWalk::Result QueueWalk::visit_parent(QueueState& parent, const Pass& pass, const Resource& limit,
                                          Resource& withheld) {
  if (!parent_is_below_limit(state_, parent, pass, limit)) {
    return Result::nothing;
  }
  const Measures& measures = state_.measures;
  Resource room = room_for_children(measures, parent.in(pass.partition), limit);
  Result overall = Result::nothing_to_reach;
  Resource child_withholds;
  const auto hand_out = [&] { return parking_ != nullptr ? parking_->handout(pass, room) : Parking::Handout{}; };
  Parking::Handout handout = hand_out();
  for (const QueueOrder::Entry& entry : parent.in(pass.partition).asking_children.entries()) {
    QueueState& child = *entry.queue;
    if (!entry.has_work_in[pass.mode] || (parking_ != nullptr && parking_->puts_off_visit(child, handout))) {
      continue;
    }
    const Result result = visit(child, pass, limit_of_child(measures, child.in(pass.partition), room), child_withholds);
    if (result == Result::proposed) {
      return result;
    }
    if (result == Result::blocked) {
      if (!measures.less(child_withholds, {})) {
        room -= child_withholds;
        withheld += child_withholds;
        handout = hand_out();
      }
      child_withholds = {};
    }
    overall = std::min(overall, result);
  }
  return overall;
}

/// AbstractLeafQueue.assignContainers
QueueWalk::Result QueueWalk::visit_leaf(LeafQueue& leaf, const Pass& pass, const Resource& limit, Resource& withheld) {
  const Resource& used = leaf.in(pass.partition).used;
  const Resource& binding = binding_limit(state_.measures, leaf, pass, limit);
  const bool at_limit = !state_.measures.less(used, binding);
  Result result = Result::nothing_to_reach;
  bool first = true;
  const std::span<ApplicationOrder::Entry> entries = leaf.active.sorted();
  for (auto entry = entries.begin(); entry != entries.end();
       entry = next_to_visit(entry, entries.end(), !first && !at_limit)) {
    Application* const app = entry->app;
    if (leaf.orders_by_partition && !is_in_order_for(state_, leaf, *app, pass.partition)) {
      continue;
    }
    // At its limit, a leaf goes on only as long as the application in hand has a reservation to give up.
    if (at_limit &&
        (app->reservation_count == 0 || !is_below_limit(state_, used, binding, app->in(unlabelled).reserved))) {
      return is_at_own_maximum(state_.measures, leaf, pass) ? result : Result::nothing;
    }
    if (app->user->known && std::exchange(first, false)) {
      leaf.remembered_limit = state_.measures.lesser(leaf.usable_maximum, limit);
      if (Parking::is_parked(leaf, pass)) {
        return result;
      }
      leaf.users.shared_limit(pass.partition, pass.mode);
    }
    entry->is_quiet = app->open_asks.empty() && app->reached && app->user->known;
    if (entry->is_quiet) {
      continue;  // Checking its user would only read the limit again.
    }
    result = std::min(result, visit_application(*app, pass, binding));
    if (result == Result::blocked) {
      withheld = binding - used;
    }
    if (result <= Result::blocked) {
      break;
    }
  }
  return result;
}

QueueWalk::Result QueueWalk::visit_application(Application& app, const Pass& pass, const Resource& leaf_limit) {
  if (!app.reached && app.user->known) {
    app.reached = state_.now;
  }
  const bool over_limit = is_over_limit(app, pass);
  if (!app.user->known || app.in(pass.asked()).pending_containers == 0 ||
      (over_limit && pass.partition == unlabelled && app.reservation_count == 0)) {
    return Result::nothing_to_reach;
  }
  return make_offer(app, pass, leaf_limit, over_limit);
}

/// The verdict is kept until the leaf's users change, even that on a forgotten user who is back (CachedUserLimit).
inline bool QueueWalk::is_over_limit(const Application& app, const Pass& pass) const {
  const UserShare::Verdict& verdict = app.user->in(pass.partition).verdicts[pass.mode];
  if (!app.user->known || verdict.version != app.leaf->users.version()) {
    judge_user(app.leaf->users, *app.user, pass);
  }
  return verdict.over_limit;
}

void QueueWalk::judge_user(Users& users, User& user, const Pass& pass) const {
  const bool over_limit = !user.known || is_over_user_limit(state_.measures, user, pass.partition,
                                                            users.limit_of(user, pass.partition, pass.mode));
  user.in(pass.partition).verdicts[pass.mode] = {users.version(), over_limit};
}

QueueWalk::Result QueueWalk::make_offer(Application& app, const Pass& pass, const Resource& leaf_limit,
                                        bool over_user_limit) {
  Offer offer{.headroom = leaf_limit - app.leaf->in(pass.partition).used};
  Resource excess;
  if (over_user_limit) {
    const Resource limit = app.leaf->users.limit_of(*app.user, pass.partition, pass.mode);
    if (!can_trade_user_excess(state_, app, limit)) {
      return Result::nothing_to_reach;
    }
    excess = app.user->in(pass.partition).used - limit;
    offer.user_excess = excess.is_zero() ? nullptr : &excess;
  }
  proposal_ = allocator_.propose(app, pass, offer);
  if (proposal_.is_made()) {
    return Result::proposed;
  }
  if (std::get<Skipped>(proposal_.outcome).level == SkipLevel::queue) {
    return Result::blocked;
  }
  return proposal_.weighed_offer ? Result::nothing : Result::nothing_to_reach;
}

}  // namespace yarnsim
