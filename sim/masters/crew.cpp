#include "sim/masters/crew.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "support/time_text.hpp"

namespace yarnsim::sim {

Crew::Crew(MasterServices& services, JobRecord& record, const BeatGrid& beats)
    : services_(&services), record_(&record), beats_(&beats), plan_(*record.job), finished_(plan_), waiting_(plan_) {}

Millis Crew::duration_in(const Container& container, std::uint32_t run) const {
  Millis duration = plan_.duration(run);
  if (container.is_spread) {
    const double stretched = std::round(static_cast<double>(duration.count()) * plan_.shape(run).spread_penalty);
    duration = std::min(Millis{truncated(stretched)}, longest_time);
  }
  return std::max(duration, Millis{1});
}

void Crew::run_task(Container& container, Millis latest) {
  begin_work(container);
  services_->nodes.end_process_at(container, std::min(now() + duration_in(container, container.run), latest));
}

void Crew::begin_work(Container& container) {
  record_->first_task_start = std::min(record_->first_task_start, now());
  container.sum_of_task_starts += now();
  if (++container.working_tasks == 1) {
    services_->devices.set_working(container, true);
  }
}

void Crew::end_work(Container& container, Millis begun) {
  container.sum_of_task_starts -= begun;
  if (--container.working_tasks == 0) {
    services_->devices.set_working(container, false);
  }
}

void Crew::give_back(Container& container) {
  container.is_in_use = false;
  releases_.push_back(container.id);
}

void Crew::set_alarm(Millis time) const {
  services_->run.schedule(moment_of(time, Step::alarm, record_->number), record_->slot.index);
}

void Crew::set_waiting_for_gang(bool is_waiting) {
  if (std::exchange(is_waiting_for_gang_, is_waiting) != is_waiting) {
    run().announce(&Observer::holdup_changed, HoldupChange{record_->slot, now(), Holdup::gang, is_waiting});
  }
}

void Crew::disband() {
  set_waiting_for_gang(false);
  finished_.forget_unheard(run().moment());
  waiting_ = WaitingTasks(plan_);
  releases_.clear();
}

}  // namespace yarnsim::sim
