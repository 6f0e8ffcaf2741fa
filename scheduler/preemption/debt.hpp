// What a leaf has yet to give up in a round, partition by partition.
#pragma once

#include <vector>

#include "scheduler/preemption/round.hpp"

namespace yarnsim::preemption {

class Debt {
 public:
  struct Part {
    PartitionId partition;
    Resource amount;
  };

  /// A conservative debt takes no more once it is paid in any one type.
  Debt(Round& round, bool conservative) : round_(round), conservative_(conservative) {}

  void add(PartitionId partition, const Resource& amount) { parts_.push_back({partition, amount}); }
  /// The leaf's surplus in each partition where it has one.
  void add_surpluses_of(QueueId leaf);

  bool is_paid() const { return parts_.empty(); }
  const std::vector<Part>& parts() const { return parts_; }
  /// Null if nothing is owed there.
  Resource* owed_in(PartitionId partition);

  /// Picks the candidate if it pays off some of the debt and the budget allows it. Returns whether it did.
  bool collect(const Candidate& candidate);

 private:
  bool is_eased_by(const Resource& owed, const Resource& size) const;

  Round& round_;
  bool conservative_;
  std::vector<Part> parts_;
};

}  // namespace yarnsim::preemption
