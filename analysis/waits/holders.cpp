#include "analysis/waits/holders.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "scheduler/queues/queue_path.hpp"

namespace yarnsim {
namespace {

bool concerns_masters(Cause cause) {
  return cause == Cause::am_limit || cause == Cause::user_am_limit || cause == Cause::max_parallel_apps;
}

/// Whether the holder's containers count against what the waiter was up against.
bool stands_in_the_way(const StoredSpell& spell, const JobFacts& waiter, const JobFacts& holder) {
  const bool is_in_queue = spell.limiting_queue.empty() || is_at_or_below(holder.queue, spell.limiting_queue);
  switch (spell.cause) {
    case Cause::user_am_limit:
    case Cause::user_limit:
      return is_in_queue && holder.user == waiter.user;
    case Cause::max_parallel_apps:
      return spell.limiting_queue.empty() ? holder.user == waiter.user : is_in_queue;
    case Cause::guarantee_lent_out:
      return holder.queue != waiter.queue;
    case Cause::partition:
    case Cause::locality_delay:
    case Cause::heartbeat_rate:
    case Cause::device:
      return false;
    default:
      return is_in_queue;
  }
}

std::vector<Holder> largest_holders_first(const std::map<std::string, double>& amounts) {
  std::vector<Holder> holders;
  holders.reserve(amounts.size());
  for (const auto& [name, amount] : amounts) {
    holders.push_back({name, amount});
  }
  std::ranges::stable_sort(holders, std::greater<>(), &Holder::amount);
  return holders;
}

std::unordered_map<std::string, std::string> partitions_by_node(const RunFolder& run) {
  CsvReader csv = run.table("nodes.csv");
  const std::size_t node = csv.column("node");
  const std::size_t partition = csv.column("partition");
  std::unordered_map<std::string, std::string> partitions;
  while (csv.next()) {
    partitions[csv.text(node)] = csv.text(partition);
  }
  return partitions;
}

class HolderSearch {
 public:
  HolderSearch(const RunFolder& run, const JobFactsById& jobs, std::span<const StoredSpell> spells)
      : csv_(run.table("containers.csv")), jobs_(&jobs), partitions_(partitions_by_node(run)) {
    for (const StoredSpell& spell : spells) {
      tallies_.push_back({&spell, csv_.column(spell.resource.empty() ? "memory-mb" : spell.resource), {}, {}});
    }
  }

  std::vector<Holders> run() {
    while (csv_.next()) {
      const Millis allocated = csv_.time(allocated_);
      const Millis end = csv_.time(end_);
      for (Tally& tally : tallies_) {
        const Millis from = std::max(allocated, tally.spell->from);
        if (const Millis to = std::min(end, tally.spell->to); from < to) {
          count_container(tally, to - from);
        }
      }
    }
    std::vector<Holders> holders;
    holders.reserve(tallies_.size());
    for (const Tally& tally : tallies_) {
      holders.push_back(
          {csv_.columns()[tally.column], largest_holders_first(tally.by_job), largest_holders_first(tally.by_queue)});
    }
    return holders;
  }

 private:
  struct Tally {
    const StoredSpell* spell = nullptr;
    std::size_t column = 0;
    std::map<std::string, double> by_job;
    std::map<std::string, double> by_queue;
  };

  void count_container(Tally& tally, Millis overlap) {
    const StoredSpell& spell = *tally.spell;
    const auto holder = jobs_->find(csv_.text(job_));
    const auto waiter = jobs_->find(spell.job);
    const Amount amount = csv_.integer(tally.column);
    if (holder == jobs_->end() || waiter == jobs_->end() || amount == 0 ||
        !stands_in_the_way(spell, waiter->second, holder->second) ||
        (concerns_masters(spell.cause) && csv_.text(task_) != "am") ||
        (spell.cause != Cause::max_parallel_apps && partitions_[csv_.text(node_)] != spell.partition)) {
      return;
    }
    const double mean = static_cast<double>(amount) * static_cast<double>(overlap.count()) /
                        static_cast<double>((spell.to - spell.from).count());
    tally.by_job[holder->first] += mean;
    tally.by_queue[holder->second.queue] += mean;
  }

  CsvReader csv_;
  std::size_t job_ = csv_.column("job");
  std::size_t task_ = csv_.column("task");
  std::size_t node_ = csv_.column("node");
  std::size_t allocated_ = csv_.column("allocated_ms");
  std::size_t end_ = csv_.column("end_ms");
  const JobFactsById* jobs_;
  std::unordered_map<std::string, std::string> partitions_;
  std::vector<Tally> tallies_;
};

}  // namespace

std::vector<Holders> find_holders(const RunFolder& run, const JobFactsById& jobs, std::span<const StoredSpell> spells) {
  if (spells.empty() || !run.has_table("containers.csv")) {
    return std::vector<Holders>(spells.size());
  }
  return HolderSearch(run, jobs, spells).run();
}

}  // namespace yarnsim
