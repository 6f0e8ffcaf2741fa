// Work that the ResourceManager does on a timer.
#pragma once

namespace yarnsim {

class Monitor {
 public:
  virtual ~Monitor() = default;

  /// One round, at the scheduler's present time. The caller then runs the follow-ups.
  virtual void run_round() = 0;
  /// From now on it may leave out the rounds that would do nothing.
  virtual void take_shortcuts() {}
};

}  // namespace yarnsim
