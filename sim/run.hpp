// What every part of a replay shares: the settings, the time, the agenda and the observers.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/agenda.hpp"
#include "sim/events.hpp"
#include "sim/replay.hpp"
#include "sim/steps.hpp"
#include "support/invariant.hpp"

namespace yarnsim::sim {

class Run {
 public:
  Run(const ReplaySettings& settings, std::span<Observer* const> observers)
      : settings_(settings), observers_(observers.begin(), observers.end()) {}

  const ReplaySettings& settings() const { return settings_; }
  Moment moment() const { return moment_; }
  Millis now() const { return moment_.time; }
  void advance_to(Moment moment) { moment_ = moment; }

  Agenda& agenda() { return agenda_; }
  void schedule(Moment moment, std::uint32_t subject = 0) {
    ensure(moment_ < moment, "events are scheduled in the future");
    agenda_.add({moment, subject});
  }

  void add_first_observer(Observer& observer) { observers_.insert(observers_.begin(), &observer); }

  template <class... Parameters, class... Arguments>
  void announce(void (Observer::*event)(Parameters...), const Arguments&... arguments) const {
    for (Observer* observer : observers_) {
      (observer->*event)(arguments...);
    }
  }

  /// An input has come, or a container has been allocated or ended: the wait for a stall starts afresh.
  void note_activity() { last_activity_ = now(); }
  Millis last_activity() const { return last_activity_; }

  /// Kept current by whoever changes what they count.
  ClusterFigures& figures() { return figures_; }
  const ClusterFigures& figures() const { return figures_; }

 private:
  ReplaySettings settings_;
  std::vector<Observer*> observers_;
  Moment moment_ = before_the_run;
  Millis last_activity_{0};
  Agenda agenda_;
  ClusterFigures figures_;
};

}  // namespace yarnsim::sim
