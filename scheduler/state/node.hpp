// A node, as the scheduler sees it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "resources/shape_pool.hpp"
#include "scheduler/state/container.hpp"
#include "scheduler/state/roster.hpp"

namespace yarnsim {

struct Node {
  Resource free;  // A type that the calculator ignores can go below zero.
  Shape size;
  Shape killable_total;  // A running sum, which goes wrong for good if a killable container is resized.
  Container* reservation = nullptr;
  NodeId id;
  PlaceId host;
  PlaceId rack;
  PartitionId partition;
  Roster containers;                 // All that hold space here.
  std::vector<Container*> killable;  // Under lazy preemption; in the order of Hadoop's table of them.
  JavaTableSize killable_table;
  bool registered = false;
  std::uint32_t hash = 0;
  std::string name;

  Resource allocated() const { return *size - free; }
  Resource free_or_killable() const { return free + killable_total; }
  bool is_killable(const Container& container) const {
    return std::ranges::find(killable, &container) != killable.end();
  }

  std::vector<Container*> containers_in_hash_order(ContainerPool& pool) const {
    JavaTableSize table;
    table.hold(containers.peak());
    return containers.in_hash_order(pool, table);
  }
};

}  // namespace yarnsim
