// The plain job: a container for each task, one stage after another.
#include "sim/behaviours/behaviour.hpp"
#include "sim/behaviours/stage.hpp"

namespace yarnsim::sim {
namespace {

class Batch final : public Behaviour {
 public:
  explicit Batch(Crew& crew) : crew_(&crew), stage_(crew) {}

  Progress steer() override {
    if (stage_.is_done()) {
      const std::optional<Stage> next = stage_.next();
      if (!next) {
        return Progress::finished;
      }
      stage_ = *next;
    }
    stage_.ask_for_due_tasks();
    return Progress::unfinished;
  }

  Millis next_duty() const override { return stage_.next_duty(); }
  bool awaits_a_timer() const override { return stage_.has_delayed_tasks(); }

  void container_ready(Container& container) override { crew_->run_task(container); }

  void container_ended(Container& container) override {
    if (container.has_finished()) {
      stage_.finish(container.task());
    } else {
      crew_->ask_again(container.task());
    }
  }

 private:
  Crew* crew_;
  Stage stage_;
};

}  // namespace

std::unique_ptr<Behaviour> make_batch(Crew& crew) { return std::make_unique<Batch>(crew); }

}  // namespace yarnsim::sim
