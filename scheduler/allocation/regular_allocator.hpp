// The allocator of ordinary containers: it takes an application's asks in order through the ask rules.
#pragma once

#include "scheduler/allocation/allocator.hpp"
#include "scheduler/allocation/ask_rules.hpp"

namespace yarnsim {

class FullNodes;
class MultiNodePlacement;
class Tape;

class RegularAllocator final : public Allocator {
 public:
  RegularAllocator(SchedulerState& state, MultiNodePlacement& multi_node) : state_(state), multi_node_(multi_node) {}

  Proposal propose(Application& app, const Pass& pass, const Offer& offer) override;
  Proposal propose_for_reservation(Node& node) override;

  /// From now on, each trial that is skipped on a single node is written on the tape, and one that tries many nodes
  /// passes the full ones.
  void take_shortcuts(Tape& tape, FullNodes& full_nodes) {
    tape_ = &tape;
    full_nodes_ = &full_nodes;
  }

 private:
  Proposal try_single_node(const Trial& trial, Node& node);
  Proposal try_many_nodes(const Trial& trial, PartitionId partition);
  Outcome attempt(const Trial& trial, const Node& node);
  void note_proposal(const Proposal& proposal) const;

  SchedulerState& state_;
  MultiNodePlacement& multi_node_;
  Tape* tape_ = nullptr;
  FullNodes* full_nodes_ = nullptr;
};

}  // namespace yarnsim
