// The order in which a parent offers one partition to its children (PriorityUtilizationQueueOrderingPolicy).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "support/ids.hpp"

namespace yarnsim {

struct QueueState;

/// Kept sorted, by moving the one child whose use has changed.
class QueueOrder {
 public:
  struct Entry {
    QueueState* queue = nullptr;
    std::uint64_t tier = 0;  // Access, having any capacity, the side of 100% and priority, in that order.
    float use = 0;
    std::uint32_t tie_break = 0;
  };

  /// Takes the children in their configured order.
  void rebuild(std::span<QueueState* const> children, PartitionId partition, bool by_priority);
  void reposition(const QueueState& child);

  std::span<const Entry> entries() const { return entries_; }
  void for_each_queue(auto visit) const {
    for (const Entry& entry : entries_) {
      visit(*entry.queue);
    }
  }

 private:
  void rate(Entry& entry) const;

  std::vector<Entry> entries_;
  PartitionId partition_;
  bool by_priority_ = false;
};

}  // namespace yarnsim
