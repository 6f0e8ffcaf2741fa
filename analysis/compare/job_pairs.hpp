// The jobs of two runs, matched by id.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/run_folder.hpp"
#include "sim/events.hpp"

namespace yarnsim {

/// A row of jobs.csv.
struct JobRow {
  std::string id;
  std::string queue;
  std::string user;
  JobState state = JobState::unfinished;
  std::string note;
  Millis wait = never;
  Millis runtime = never;
  Millis ideal_runtime{0};
  std::int64_t preempted = 0;
  Millis work_lost{0};
  std::vector<double> use;  // Resource-seconds, in the order of JobTable::resources.
};

struct JobTable {
  explicit JobTable(const RunFolder& run);

  std::vector<std::string> resources;
  std::vector<JobRow> rows;  // By id.
};

/// One of the two may be null.
struct JobPair {
  const JobRow* base = nullptr;
  const JobRow* changed = nullptr;
};

/// By id. The pairs point into the tables.
std::vector<JobPair> pair_jobs(const JobTable& base, const JobTable& changed);

/// Warns if the two runs did not have the same jobs.
void warn_of_different_jobs(const std::vector<JobPair>& pairs, Problems& problems);

}  // namespace yarnsim
