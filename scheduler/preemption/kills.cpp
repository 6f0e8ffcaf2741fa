#include "scheduler/preemption/kills.hpp"

#include <utility>

#include "scheduler/ledger/containers.hpp"

namespace yarnsim::preemption {
namespace {

/// Hadoop drops whatever the ask has reserved on the node now. For a loan whose reservation was fulfilled, that is
/// nothing or a later one. It then strikes off the candidate's loan, and the later one's stays listed for good
/// (AbstractLeafQueue.completedContainer).
void drop_reservation_in_place_of(SchedulerState& state, const Candidate& candidate, const AskKey& key) {
  Container* reservation = state.nodes[candidate.node].reservation;
  if (reservation == nullptr || reservation->job_number != candidate.name.job ||
      reservation->ask->key.rank() != key.rank()) {
    return;
  }
  Loans& loans = reservation->app->leaf->loans;
  Loans::node_type its_loan = loans.extract(reservation->name());
  drop_reservation(state, *reservation);
  loans.insert(std::move(its_loan));
  loans.erase(candidate.name);
}

}  // namespace

void kill(SchedulerState& state, const Candidate& candidate) {
  if (candidate.reserved_for) {
    drop_reservation_in_place_of(state, candidate, *candidate.reserved_for);
  } else if (Container* container = state.containers.find(candidate.id); container != nullptr && container->is_live()) {
    complete_container(state, *container, ContainerEnd::preempted);
  }
}

void give_up(SchedulerState& state, const Candidate& candidate) {
  if (Container* container = state.containers.find(candidate.id)) {
    mark_killable(state, *container);
  }
}

}  // namespace yarnsim::preemption
