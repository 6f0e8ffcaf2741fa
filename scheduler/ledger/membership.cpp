#include "scheduler/ledger/membership.hpp"

#include "scheduler/ledger/containers.hpp"

namespace yarnsim {
namespace {

void add_to_totals(Measures& measures, const Node& node, std::int64_t times) {
  measures.cluster += *node.size * times;
  measures.partitions[node.partition.index] += *node.size * times;
}

/// Hadoop updates its queues twice: for the node, and again for the node's labels (updateNodeLabelsAndQueueResource).
void resize_queues(SchedulerState& state) {
  state.measures.rescale();
  update_maximum_allocation(state);
  state.tree.resize(state.measures.partitions);
  state.tree.resize(state.measures.partitions);
}

}  // namespace

void register_nodes(SchedulerState& state, std::span<const NodeId> nodes) {
  for (const NodeId id : nodes) {
    state.nodes.add(state.nodes[id]);
    add_to_totals(state.measures, state.nodes[id], 1);
  }
  resize_queues(state);
}

void unregister_node(SchedulerState& state, Node& node) {
  for (Container* container : node.containers_in_hash_order(state.containers)) {
    reclaim_container(state, *container, ContainerEnd::lost);
  }
  if (node.reservation != nullptr) {
    drop_reservation(state, *node.reservation);
  }
  state.nodes.remove(node);
  add_to_totals(state.measures, node, -1);
  resize_queues(state);
}

void update_maximum_allocation(SchedulerState& state) {
  const Resource configured = state.settings().types.maximum_allocation();
  state.maximum_allocation = min_by_type(configured, state.nodes.largest().value_or(configured));
}

}  // namespace yarnsim
