// The calculator, together with the cluster that it measures against.
#pragma once

#include <compare>
#include <vector>

#include "resources/calculator.hpp"
#include "support/ids.hpp"

namespace yarnsim {

/// Comparisons are by shares of the whole cluster, whatever the partition, as most of Hadoop's are.
struct Measures {
  Calculator calculator;
  Resource minimum_allocation;
  Resource cluster;
  std::vector<Resource> partitions;

  const Resource& total(PartitionId partition) const { return partitions[partition.index]; }
  std::uint32_t partition_count() const { return static_cast<std::uint32_t>(partitions.size()); }

  bool less(const Resource& a, const Resource& b) const { return std::is_lt(calculator.compare(cluster, a, b)); }
  bool is_positive(const Resource& resource) const { return less({}, resource); }
  bool fits(const Resource& smaller, const Resource& bigger) const { return calculator.fits(smaller, bigger); }

  /// One whole operand, the left on a tie, so a limit can exceed a maximum in one type (Resources.min and max).
  const Resource& lesser(const Resource& a, const Resource& b) const { return less(b, a) ? b : a; }
  const Resource& greater(const Resource& a, const Resource& b) const { return less(a, b) ? b : a; }

  /// To a multiple of the minimum allocation.
  Resource round(const Resource& resource, Rounding rounding) const {
    return calculator.round(resource, minimum_allocation, rounding);
  }
};

}  // namespace yarnsim
