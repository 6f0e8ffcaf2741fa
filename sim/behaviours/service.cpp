// A service, or SLS's `stream` job: it holds a container for each task, and replaces any that ends, until its time is
// up.
#include <algorithm>
#include <vector>

#include "sim/behaviours/behaviour.hpp"
#include "sim/behaviours/stage.hpp"

namespace yarnsim::sim {
namespace {

class Service final : public Behaviour {
 public:
  /// As in SLS, the time counts from submission, and stages play no part.
  explicit Service(Crew& crew) : crew_(&crew), time_up_(crew.record().submit + *crew.plan().job().service_duration) {
    for (std::optional<Stage> stage = Stage(crew).next(); stage; stage = stage->next()) {
      stages_.push_back(*stage);
    }
    if (!is_time_up()) {
      crew.set_alarm(time_up_);
    }
  }

  Progress steer() override {
    if (is_time_up()) {
      return Progress::finished;
    }
    for (Stage& stage : stages_) {
      stage.ask_for_due_tasks();
    }
    return Progress::unfinished;
  }

  Millis next_duty() const override {
    Millis duty = time_up_;
    for (const Stage& stage : stages_) {
      duty = std::min(duty, stage.next_due());
    }
    return duty;
  }

  bool awaits_a_timer() const override { return true; }

  void container_ready(Container& container) override {
    if (!is_time_up()) {
      crew_->run_task(container, time_up_);
    }
  }

  void container_ended(Container& container) override {
    if (!is_time_up()) {
      crew_->ask_again(container.task());
    }
  }

  void alarm() override {
    for (Stage& stage : stages_) {
      stage.withdraw_asks();
    }
  }

 private:
  bool is_time_up() const { return crew_->now() >= time_up_; }

  Crew* crew_;
  Millis time_up_;
  std::vector<Stage> stages_;
};

}  // namespace

std::unique_ptr<Behaviour> make_service(Crew& crew) { return std::make_unique<Service>(crew); }

}  // namespace yarnsim::sim
