// An AM that has work of its own to do after its last task, such as committing output, before it unregisters.
#include <utility>

#include "sim/behaviours/behaviour.hpp"

namespace yarnsim::sim {
namespace {

class WrapUp final : public Behaviour {
 public:
  WrapUp(Crew& crew, std::unique_ptr<Behaviour> work) : crew_(&crew), work_(std::move(work)) {}

  Progress steer() override {
    if (!is_wrapping_up() && work_->steer() == Progress::finished) {
      end_ = crew_->now() + crew_->plan().job().master.wrap_up;
    }
    return crew_->now() >= end_ ? Progress::finished : Progress::unfinished;
  }

  Millis next_duty() const override { return is_wrapping_up() ? end_ : work_->next_duty(); }
  bool awaits_a_timer() const override { return is_wrapping_up() || work_->awaits_a_timer(); }

  void container_taken(Container& container) override { work_->container_taken(container); }
  void container_ready(Container& container) override { work_->container_ready(container); }
  void container_ended(Container& container) override { work_->container_ended(container); }
  void alarm() override { work_->alarm(); }
  std::int64_t incomplete_gang() const override { return is_wrapping_up() ? 0 : work_->incomplete_gang(); }

 private:
  bool is_wrapping_up() const { return end_ != never; }

  Crew* crew_;
  std::unique_ptr<Behaviour> work_;
  Millis end_ = never;
};

}  // namespace

std::unique_ptr<Behaviour> with_wrap_up(Crew& crew, std::unique_ptr<Behaviour> work) {
  return std::make_unique<WrapUp>(crew, std::move(work));
}

}  // namespace yarnsim::sim
