// Work that the ResourceManager does on a timer.
#pragma once

namespace yarnsim {

class Monitor {
 public:
  virtual ~Monitor() = default;

  /// One round, at the scheduler's present time. The caller then runs the follow-ups.
  virtual void run_round() = 0;
};

}  // namespace yarnsim
