#include "scheduler/preemption/policy.hpp"

#include <array>

#include "scheduler/ledger/containers.hpp"
#include "scheduler/ledger/listings.hpp"
#include "scheduler/preemption/selectors.hpp"

namespace yarnsim::preemption {
namespace {

struct Stage {
  bool enabled;
  Selector select;
  Millis wait;
};

auto stages_of(const PreemptionSettings& settings) {
  const Millis wait = settings.wait_before_kill;
  const BalancingSettings& balancing = settings.balancing;
  return std::to_array<Stage>({
      {settings.priority.enabled, select_by_queue_priority, wait},
      {settings.clears_reserved_nodes, select_for_reservations, wait},
      {true, select_surpluses, wait},
      {balancing.enabled, select_to_balance,
       balancing.wait_before_kill > Millis{0} ? balancing.wait_before_kill : wait},
      {settings.intra_queue.enabled, select_within_queues, wait},
  });
}

}  // namespace

void Policy::run_round() {
  const PreemptionSettings& settings = state_.settings().preemption;
  if (!settings.readable || (skips_idle_rounds_ && would_do_nothing())) {
    return;
  }
  at_rest_ = true;
  Round round = begin_round();
  const std::vector<Pick> picks = select(round);
  if (settings.observe_only) {
    return;
  }
  for (const Candidate& reservation : round.unwanted_reservations) {
    kill_listed(state_, reservation, complete_container);
  }
  if (!round.failed) {
    for (const Pick& pick : picks) {
      act_on(pick);
    }
    forget_old_picks();
    at_rest_ &= picks.empty() && first_picked_.empty();
  }
}

void Policy::take_shortcuts() {
  skips_idle_rounds_ = true;
  state_.watchers.push_back(this);
}

/// What is done for a reservation also depends on its age, and on space that its node gets back unannounced.
bool Policy::would_do_nothing() const {
  const PreemptionSettings& settings = state_.settings().preemption;
  const bool helps_reservations = settings.priority.enabled || settings.clears_reserved_nodes;
  return at_rest_ && !(helps_reservations && state_.nodes.reserved_count() > 0);
}

Round Policy::begin_round() {
  if (state_.settings().allocation.lazy_preemption) {
    killable_.clear();
    for (const QueueShare& share : state_.root().shares) {
      for (const auto& [name, listing] : share.killable) {
        killable_.push_back(name);
      }
    }
    std::ranges::sort(killable_);
  }
  snapshot_.retake(state_);
  const PreemptionSettings& settings = state_.settings().preemption;
  return {.state = state_,
          .settings = settings,
          .snapshot = snapshot_,
          .killable = killable_,
          .budget = multiply(state_.measures.cluster, static_cast<double>(settings.share_per_round), Rounding::down)};
}

/// Hadoop acts on the selectors' picks in the order of their identity hashes. Here it is the order in which they ran.
std::vector<Policy::Pick> Policy::select(Round& round) {
  std::vector<Pick> picks;
  for (const Stage& stage : stages_of(round.settings)) {
    if (stage.enabled && !round.failed) {
      stage.select(round);
      for (const Candidate* candidate : round.picked.in_hash_order(picks.size())) {
        picks.push_back({candidate, stage.wait});
      }
    }
  }
  return picks;
}

/// Even with no wait, a container lives through the round that first picks it.
void Policy::act_on(const Pick& pick) {
  const auto [entry, is_new] = first_picked_.try_emplace(pick.candidate->name, state_.now.time);
  if (is_new || state_.now.time < entry->second + pick.wait) {
    return;
  }
  first_picked_.erase(entry);
  if (state_.settings().allocation.lazy_preemption) {
    mark_killable(state_, *pick.candidate);
  } else {
    kill_listed(state_, *pick.candidate, complete_container);
  }
}

/// This goes by the ordinary wait, so balancing never kills if its own is much longer, as it is by default.
void Policy::forget_old_picks() {
  const Millis oldest = state_.now.time - 2 * state_.settings().preemption.wait_before_kill;
  std::erase_if(first_picked_, [&](const auto& entry) { return entry.second < oldest; });
}

}  // namespace yarnsim::preemption
