// Repeats a search that found nothing, without walking the queue tree again.
#pragma once

#include <optional>
#include <vector>

#include "scheduler/allocation/ask_rules.hpp"

namespace yarnsim {

/// A walk does not depend on the node until it tries an ask there. So while nothing changes, a walk for another node
/// of the partition makes the same trials, as long as each is skipped at the same level, and stores the same limits.
class Tape final : public ChangeWatcher {
 public:
  explicit Tape(const SchedulerState& state) : state_(state) {}

  // Recording. Only a search that is kept can be replayed, and only until the next change.

  void begin(PartitionId partition) {
    partition_ = partition;
    kept_ = spoilt_ = false;
    too_small_.reset();
    trials_.clear();
  }
  void record(const Trial& trial, SkipLevel level) { trials_.push_back({trial, level}); }
  /// An ask has tried many nodes, which the tape cannot repeat.
  void spoil() { spoilt_ = true; }
  void keep() { kept_ = !spoilt_; }
  void before_change(LeafQueue& /*leaf*/) override { kept_ = false; }

  /// Whether a search on any node of the partition would have no effect at all.
  bool is_blank_for(PartitionId partition) const {
    return (holds(partition) && trials_.empty()) || !is_wanted(partition);
  }

  /// If a search on this open node would find nothing, has that search's effects and returns true.
  bool replay(NodeId node) {
    if (kept_ && too_small_ == state_.nodes.kind(node)) {
      count_chances();
      return true;
    }
    return replay_trials(state_.nodes[node]);
  }

 private:
  struct Skip {
    Trial trial;
    SkipLevel level;
    Outcome latest;
  };

  bool holds(PartitionId partition) const { return kept_ && partition == partition_; }
  bool is_wanted(PartitionId partition) const;
  bool replay_trials(const Node& node);
  void count_chances() const;

  const SchedulerState& state_;
  std::vector<Skip> trials_;
  PartitionId partition_;
  std::optional<std::uint32_t> too_small_;  // A kind of node on which no trial needs repeating to know its end.
  bool kept_ = false;
  bool spoilt_ = false;
};

}  // namespace yarnsim
