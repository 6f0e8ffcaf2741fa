#include "analysis/compare/diff.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "analysis/compare/job_pairs.hpp"
#include "analysis/names.hpp"

namespace yarnsim {
namespace {

using JobRows = std::vector<const JobRow*>;

/// `figure` of each job that was in a queue.
std::vector<double> times_of(const JobRows& jobs, Millis JobRow::*figure) {
  std::vector<double> times;
  for (const JobRow* job : jobs) {
    if (job->*figure != never) {
      times.push_back(static_cast<double>((job->*figure).count()));
    }
  }
  return times;
}

/// Under the summary's names. For a single job, its own times stand as the means.
Metrics metrics_of_rows(const JobRows& jobs, const JobTable& table, bool with_percentiles) {
  Metrics metrics;
  if (jobs.empty()) {
    return metrics;
  }
  const auto add_sum = [&](std::string name, auto figure) {
    double sum = 0;
    for (const JobRow* job : jobs) {
      sum += static_cast<double>(figure(*job));
    }
    metrics.add(std::move(name), sum);
  };
  add_sum("jobs.total", [](const JobRow& /*job*/) { return 1; });
  add_sum("jobs.finished", [](const JobRow& job) { return job.state == JobState::finished; });
  for (const auto& [name, figure] : {std::pair{"wait", &JobRow::wait}, {"runtime", &JobRow::runtime}}) {
    if (const std::vector<double> times = times_of(jobs, figure); with_percentiles) {
      Samples samples;
      std::ranges::for_each(times, [&](double time) { samples.add(time); });
      metrics.add_distribution(name, samples);
    } else if (!times.empty()) {
      metrics.add(std::string(name) + ".mean", times.front());
    }
  }
  add_sum("containers.preempted", [](const JobRow& job) { return job.preempted; });
  add_sum("work_lost.total", [](const JobRow& job) { return job.work_lost.count(); });
  for (std::size_t type = 0; type < table.resources.size(); ++type) {
    add_sum("use." + table.resources[type], [&](const JobRow& job) { return job.use[type]; });
  }
  return metrics;
}

std::vector<Change> losers_first(std::vector<Change> changes) {
  const auto rank = [](const Change& change) {
    const double sign = change.fortune == Fortune::loses ? -1 : 1;
    return std::tuple(change.fortune, sign * change.harm[0], sign * change.harm[1], sign * change.harm[2]);
  };
  std::stable_sort(changes.begin(), changes.end(), [&](const Change& a, const Change& b) { return rank(a) < rank(b); });
  return changes;
}

std::vector<Change> queue_changes(const Summary& base, const Summary& changed) {
  std::set<std::string> leaves;
  for (const Summary* summary : {&base, &changed}) {
    for (const auto& [path, metrics] : summary->queues) {
      if (summary->is_leaf(path) && metrics["jobs.total"] > 0) {
        leaves.insert(path);
      }
    }
  }
  const auto metrics_in = [](const Summary& summary, const std::string& path) {
    return summary.queues.contains(path) ? summary.queues.at(path) : Metrics{};
  };
  std::vector<Change> changes;
  changes.reserve(leaves.size());
  for (const std::string& path : leaves) {
    changes.emplace_back(path, metrics_in(base, path), metrics_in(changed, path));
  }
  return losers_first(std::move(changes));
}

std::vector<Change> user_changes(const JobTable& base, const JobTable& changed) {
  std::map<std::string, std::pair<JobRows, JobRows>> by_user;
  for (const JobRow& job : base.rows) {
    by_user[job.user].first.push_back(&job);
  }
  for (const JobRow& job : changed.rows) {
    by_user[job.user].second.push_back(&job);
  }
  std::vector<Change> changes;
  changes.reserve(by_user.size());
  for (const auto& [user, jobs] : by_user) {
    changes.emplace_back(user, metrics_of_rows(jobs.first, base, true), metrics_of_rows(jobs.second, changed, true));
  }
  return losers_first(std::move(changes));
}

std::vector<Change> job_changes(const PairedJobs& jobs) {
  const auto metrics_in = [](const JobTable& table, const JobRow* job) {
    return job == nullptr ? Metrics{} : metrics_of_rows({job}, table, false);
  };
  std::vector<Change> changes;
  for (const auto& [before, after] : jobs.pairs) {
    Change change((before != nullptr ? before : after)->id, metrics_in(jobs.base, before),
                  metrics_in(jobs.changed, after));
    if (change.fortune != Fortune::same) {
      changes.push_back(std::move(change));
    }
  }
  return losers_first(std::move(changes));
}

}  // namespace

std::string_view name_of(Fortune fortune) {
  constexpr std::array<std::string_view, 5> names{"loses", "gains", "only-in-new", "only-in-base", "same"};
  return names[position_of(fortune)];
}

Change::Change(std::string subject, Metrics before, Metrics after)
    : name(std::move(subject)), base(std::move(before)), changed(std::move(after)) {
  if (base["jobs.total"] == 0 || changed["jobs.total"] == 0) {
    fortune = base["jobs.total"] == 0 ? Fortune::only_in_new : Fortune::only_in_base;
    return;
  }
  harm = {in("jobs.total") - in("jobs.finished"), in("wait.mean") + in("runtime.mean"), in("work_lost.total")};
  if (constexpr std::array<double, 3> none{}; harm != none) {
    fortune = harm > none ? Fortune::loses : Fortune::gains;
  }
}

RunDiff diff_runs(const RunFolder& base, const RunFolder& changed) {
  Problems problems;
  const PairedJobs jobs(base, changed, problems);
  RunDiff diff{.inputs = input_changes(base.manifest(), changed.manifest()),
               .warnings = problems.all(),
               .cluster = {"all", base.summary().cluster, changed.summary().cluster},
               .queues = queue_changes(base.summary(), changed.summary()),
               .users = user_changes(jobs.base, jobs.changed),
               .jobs = job_changes(jobs)};
  diff.same_jobs = std::ssize(jobs.pairs) - std::ssize(diff.jobs);
  return diff;
}

}  // namespace yarnsim
