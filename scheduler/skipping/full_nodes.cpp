#include "scheduler/skipping/full_nodes.hpp"

#include <algorithm>

namespace yarnsim {

void FullNodes::before_node_change(const Node& node) {
  List& list = lists_[node.partition.index];
  if (const std::uint32_t position = positions_[node.id.index]; position < list.length) {
    for (Hopes& hopes : list.by_size) {
      hopes.positions.insert(position);
    }
  }
}

std::size_t FullNodes::next_to_try(std::span<Node* const> nodes, std::uint64_t edition, Shape size, std::size_t from) {
  const auto may_have_room = [&](const Node* node) {
    return measures_.calculator.has_room(node->free, size) || !node->killable.empty();
  };
  const std::size_t last = nodes.size() - 1;
  if (edition == 0) {
    return static_cast<std::size_t>(std::find_if(&nodes[from], &nodes[last], may_have_room) - nodes.data());
  }
  BitSet& hopes = hopes_in(nodes, edition, size);
  for (std::size_t position = hopes.first_from(from); position < last; position = hopes.first_from(position)) {
    if (may_have_room(nodes[position])) {
      return position;
    }
    hopes.erase(position);
  }
  return last;
}

BitSet& FullNodes::hopes_in(std::span<Node* const> nodes, std::uint64_t edition, Shape size) {
  List& list = lists_[nodes.front()->partition.index];
  if (list.edition != edition) {
    list.edition = edition;
    list.length = nodes.size();
    list.by_size.clear();
    for (std::uint32_t position = 0; position < nodes.size(); ++position) {
      positions_[nodes[position]->id.index] = position;
    }
  }
  for (Hopes& hopes : list.by_size) {
    if (&*hopes.size == &*size) {
      return hopes.positions;
    }
  }
  list.by_size.push_back({size, BitSet::full(nodes.size())});
  return list.by_size.back().positions;
}

}  // namespace yarnsim
