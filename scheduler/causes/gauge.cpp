#include "scheduler/causes/gauge.hpp"

namespace yarnsim {
namespace {

ConditionTimes under_ruling(ConditionTimes times, const Ruling& ruling) {
  if (ruling.replaces.empty()) {
    return times;
  }
  Millis replaced{0};
  for (std::size_t position = 0; position < condition_count; ++position) {
    if (const auto condition = static_cast<Condition>(position); ruling.replaces.has(condition)) {
      replaced += std::exchange(times[condition], Millis{0});
    }
  }
  times[ruling.condition] += replaced;
  return times;
}

}  // namespace

ConditionTimes Gauge::read(Millis now) const {
  ConditionTimes times = under_ruling(read_source(now), ruling_);
  times += offset_;
  return times;
}

ConditionTimes Gauge::read_source(Millis now) const {
  if (source_) {
    return source_->read(now);
  }
  ConditionTimes times;
  times[Condition::ample] = now;
  return times;
}

Condition Gauge::condition() const {
  const Condition shown = source_ ? source_->condition() : Condition::ample;
  return ruling_.replaces.has(shown) ? ruling_.condition : shown;
}

void Gauge::rule(Millis now, const Ruling& ruling, const Figures& figures) {
  const ConditionTimes shown = read_source(now);
  offset_ += under_ruling(shown, ruling_);
  offset_ -= under_ruling(shown, ruling);
  if (!ruling_.replaces.empty()) {
    evidence_[ruling_.condition].until = now;
  }
  if (!ruling.replaces.empty()) {
    evidence_[ruling.condition] = {never, figures};
  }
  ruling_ = ruling;
}

Figures Gauge::figures_of(Condition condition, Millis since) const {
  if (evidence_[condition].until > since) {
    return evidence_[condition].figures;
  }
  return source_ ? source_->figures_of(condition, since) : Figures{};
}

}  // namespace yarnsim
