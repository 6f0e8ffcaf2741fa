// Dense indexes that stand for names, each with a type of its own.
#pragma once

#include <compare>
#include <cstdint>

namespace yarnsim {

template <class Tag>
struct Id {
  std::uint32_t index = 0;  // Position in the owning vector.
  auto operator<=>(const Id&) const = default;
};

using NodeId = Id<struct NodeTag>;            // Position in the node list.
using QueueId = Id<struct QueueTag>;          // Root is 0. A path keeps its id for the whole run.
using PartitionId = Id<struct PartitionTag>;  // The unlabelled partition is 0.
using PlaceId = Id<struct PlaceTag>;          // A host or a rack, as an ask names it.

inline constexpr PartitionId unlabelled{0};

}  // namespace yarnsim
