// An AM sleeps through the beats at which it would hear nothing that it acts on, and say nothing.
#include <algorithm>
#include <utility>

#include "sim/masters/app_master.hpp"

namespace yarnsim::sim {

/// Called after anything that may have given the AM something to do.
void AppMaster::plan_next_beat() {
  if (state_ != State::running) {
    return;
  }
  const Run& run = services_->run;
  const bool has_something_to_say = crew_->waiting().asks().has_changes() || !crew_->releases().empty();
  if (run.settings().every_heartbeat || has_something_to_say) {
    beat_from(run.now());
  } else {
    beat_from(std::min(resizes_.next_due(), behaviour_->next_duty()));
  }
}

/// Makes sure that its first beat from `time` on is made, unless an earlier one is, which plans afresh.
void AppMaster::beat_from(Millis time) {
  if (time >= next_beat_ || (state_ != State::starting && state_ != State::running)) {
    return;
  }
  Run& run = services_->run;
  if (next_beat_ < run.now() + beats_.interval) {
    return;  // None comes sooner.
  }
  const Moment beat = time > run.now() ? beats_.first_from(time) : beats_.first_after(run.moment());
  if (beat.time < next_beat_) {
    later_beat_ = later_beat_ == never ? next_beat_ : later_beat_;
    next_beat_ = beat.time;
    run.schedule(beat, record_->slot.index);
  }
}

bool AppMaster::takes_beat_now() {
  if (next_beat_ != services_->run.now() || (state_ != State::starting && state_ != State::running)) {
    return false;
  }
  next_beat_ = std::exchange(later_beat_, never);
  return true;
}

Moment AppMaster::last_call() const {
  if (state_ != State::running) {
    return final_call_;
  }
  const Moment now = services_->run.moment();
  const Moment beat = beats_.last_by(now);
  return beat == now ? beats_.last_by({now.time, 0}) : beat;
}

}  // namespace yarnsim::sim
