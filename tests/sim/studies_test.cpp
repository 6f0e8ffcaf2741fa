// The figures that docs/devices.md gives for its two studies.
#include <algorithm>
#include <catch2/catch.hpp>

#include "tests/fixtures/recorder.hpp"

namespace yarnsim::testing {
namespace {

Replayed replay_example(const std::string& file) {
  return record_replay(load_experiment(read_scenario(YARNSIM_SOURCE_DIR "/scenarios/examples/" + file)));
}

std::int64_t jobs_slowed_by_links(const Replayed& run) {
  return std::ranges::count_if(run.jobs, [&](const SeenJob& job) {
    const SeenContainer task = run.task(job.id);
    return task.end - task.start > job.job->tasks.front().duration;
  });
}

TEST_CASE("In the GPU study, packing slows fewer jobs") {
  CHECK(jobs_slowed_by_links(replay_example("gpu-packing/lowest-index.json")) == 13);
  CHECK(jobs_slowed_by_links(replay_example("gpu-packing/pack.json")) == 5);
}

TEST_CASE("In the FPGA study, large nodes flash less") {
  CHECK(replay_example("fpga-flashing/one-card-each.json").end.devices.at(0).flashes == 134);
  CHECK(replay_example("fpga-flashing/four-cards-each.json").end.devices.at(0).flashes == 112);
}

}  // namespace
}  // namespace yarnsim::testing
