#include "scheduler/preemption/debt.hpp"

#include <algorithm>

#include "scheduler/preemption/scale.hpp"

namespace yarnsim::preemption {

void Debt::add_surpluses_of(QueueId leaf) {
  for (const PartitionId partition : round_.snapshot.partitions()) {
    if (const Resource& surplus = round_.snapshot.in(partition)[leaf].surplus;
        round_.state.measures.is_positive(surplus)) {
      add(partition, surplus);
    }
  }
}

Resource* Debt::owed_in(PartitionId partition) {
  const auto part = std::ranges::find(parts_, partition, &Part::partition);
  return part == parts_.end() ? nullptr : &part->amount;
}

/// CapacitySchedulerPreemptionUtils.tryPreemptContainerAndDeductResToObtain
bool Debt::collect(const Candidate& candidate) {
  const Measures& measures = round_.state.measures;
  const PartitionId partition = round_.partition_of(candidate.node);
  Resource* owed = owed_in(partition);
  if (owed == nullptr || round_.picked.contains(candidate.name)) {
    return false;
  }
  for (std::size_t type = 0; type < measures.calculator.type_count(); ++type) {
    (*owed)[type] -= (*owed)[type] == 0 ? 1 : 0;  // A type that is not owed at all counts as overpaid.
  }
  if (!measures.fits(candidate.size, round_.budget) || !is_eased_by(*owed, candidate.size)) {
    return false;
  }
  *owed -= candidate.size;
  round_.budget -= candidate.size;
  round_.picked.add(candidate);
  if (!measures.is_positive(*owed)) {
    std::erase_if(parts_, [&](const Part& part) { return part.partition == partition; });
  }
  return true;
}

bool Debt::is_eased_by(const Resource& owed, const Resource& size) const {
  const Measures& measures = round_.state.measures;
  return conservative_ ? measures.calculator.all_positive(owed)
                       : measures.less(without_negatives(owed - size), without_negatives(owed));
}

}  // namespace yarnsim::preemption
