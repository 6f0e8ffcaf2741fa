// The scheduling that follows a node's report: how many tries it gets, and what each one does.
#pragma once

#include "scheduler/allocation/allocator.hpp"
#include "scheduler/allocation/multi_node_placement.hpp"
#include "scheduler/allocation/queue_walk.hpp"

namespace yarnsim {

class Tape;

class NodeScheduling {
 public:
  NodeScheduling(SchedulerState& state, Allocator& allocator, QueueWalk& walk, MultiNodePlacement& multi_node)
      : state_(state), allocator_(allocator), walk_(walk), multi_node_(multi_node) {}

  /// Throws an InputError where Hadoop would repeat a refused proposal for ever.
  void schedule(Node& node);

  /// From now on, a search is left out if the tape shows that it would find nothing.
  void replay_from(Tape& tape) { tape_ = &tape; }

 private:
  Proposal try_single_node(Node& node);
  Proposal try_many_nodes(std::span<Node* const> candidates, PartitionId partition);
  void serve_reservation(Node& node);
  Proposal search(PartitionId partition, Node* node);
  [[noreturn]] void give_up(const Proposal& proposal) const;

  SchedulerState& state_;
  Allocator& allocator_;
  QueueWalk& walk_;
  MultiNodePlacement& multi_node_;
  Tape* tape_ = nullptr;
};

}  // namespace yarnsim
