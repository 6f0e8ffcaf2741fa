// What a leaf asks of the piece that turns an application's asks into a proposal.
#pragma once

#include "scheduler/allocation/outcome.hpp"
#include "scheduler/state/application.hpp"
#include "scheduler/state/node.hpp"
#include "scheduler/state/user.hpp"

namespace yarnsim {

/// One search of the queue tree.
struct Pass {
  PartitionId partition;  // Of the nodes.
  SchedulingMode mode = SchedulingMode::own_partition;
  Node* node = nullptr;  // Null under multi-node placement, where each ask tries many.

  /// The partition whose asks it serves.
  PartitionId asked() const { return mode == SchedulingMode::lend ? unlabelled : partition; }
};

/// What a leaf has to offer to one of its applications.
struct Offer {
  Resource headroom;  // What is left under the leaf's limit.
  /// How far the user is above their limit, which reservations must make up for. Null if not above it.
  const Resource* user_excess = nullptr;
};

struct Proposal {
  Outcome outcome;
  Ask* ask = nullptr;
  Node* node = nullptr;
  SchedulingMode mode = SchedulingMode::own_partition;
  /// Whether it got as far as anything that can differ while the application and its leaf stay as they are.
  bool weighed_offer = false;

  bool is_made() const { return !std::holds_alternative<Skipped>(outcome); }
};

/// It counts the chances that asks get, and changes nothing else: a proposal takes effect only when it is committed.
class Allocator {
 public:
  virtual ~Allocator() = default;

  /// A skip is at the level of the application or of the queue.
  virtual Proposal propose(Application& app, const Pass& pass, const Offer& offer) = 0;
  /// Tries to fulfil the node's reservation. Its ask must still have a count.
  virtual Proposal propose_for_reservation(Node& node) = 0;
};

}  // namespace yarnsim
