#include "scheduler/causes/turns.hpp"

namespace yarnsim {
namespace {

/// Moves time from conditions to causes.
class Apportioning {
 public:
  explicit Apportioning(const ConditionTimes& conditions) : left_(conditions) {}

  /// Takes from the conditions in order, and returns how much.
  Millis give(Cause cause, std::initializer_list<Condition> conditions, Millis at_most = never) {
    Millis given{0};
    for (const Condition condition : conditions) {
      const Millis part = std::min(left_[condition], at_most - given);
      left_[condition] -= part;
      given += part;
    }
    causes_[cause] += given;
    return given;
  }

  Millis left_of(std::initializer_list<Condition> conditions) const {
    Millis left{0};
    for (const Condition condition : conditions) {
      left += left_[condition];
    }
    return left;
  }

  const CauseTimes& causes() const { return causes_; }

 private:
  ConditionTimes left_;
  CauseTimes causes_;
};

}  // namespace

void Turns::begin_wait(Millis now, const Room& room, bool passes_up_offers) {
  began_ = now;
  first_handout_ = never;
  earlier_refills_ = room.refills;
  passes_up_offers_ = passes_up_offers;
}

/// Had it been first in its queue. What other queues take they may be owed, as after preemption.
bool Turns::would_have_been_served(const Offers& offers) const {
  return offers.room.refills - earlier_refills_ >= wanted_ && offers.last_grant_in_queue >= first_handout_;
}

/// A job is passed over while handouts go on. Once they would have met all its needs, it is so until it is served.
void Turns::end_wait(Millis now, const Offers& offers) {
  const auto& [room, round, last_grant_in_queue] = offers;
  (passes_up_offers_ ? times_.for_locality : times_.for_heartbeat) += std::min(now - began_, round);
  if (first_handout_ != never) {
    const Millis until = would_have_been_served(offers) ? now : room.last_handout;
    times_.passed_over += std::max(until - first_handout_ - round, Millis{0});
    times_.offers_taken += room.last_handout - first_handout_ + round;
  }
}

TurnTimes Turns::present(Millis now, const Offers& offers) const {
  const auto& [room, round, last_grant_in_queue] = offers;
  constexpr Millis all{1};
  TurnTimes times;
  if (now - began_ < round) {
    (passes_up_offers_ ? times.for_locality : times.for_heartbeat) = all;
  } else if (first_handout_ != never) {
    times.offers_taken = now - room.last_handout < round ? all : Millis{0};
    times.passed_over = would_have_been_served(offers) ? all : times.offers_taken;
  }
  return times;
}

CauseTimes causes_of(ConditionTimes conditions, TurnTimes turns, Habits habits) {
  using enum Condition;
  Apportioning time(conditions);
  time.give(Cause::partition, {barred});
  time.give(Cause::user_limit, {over_user_limit});
  time.give(Cause::queue_maximum, {over_queue_maximum});
  time.give(Cause::guarantee_lent_out, {lent_out});

  const Millis own_turns = time.give(Cause::locality_delay, {ample, scarce, withheld}, turns.for_locality) +
                           time.give(Cause::heartbeat_rate, {ample, scarce, withheld}, turns.for_heartbeat);
  if (habits.has_reservation) {  // It has had its turn, and waits for its node to drain.
    time.give(Cause::fragmentation, {reserved, withheld, scarce, ample});
  } else {
    // The gauges do not say when each condition held, so this is the least that the two can have overlapped.
    const Millis other_time = std::max(conditions.total() - own_turns - turns.passed_over, Millis{0});
    const Millis contested = time.left_of({scarce, exhausted, too_little, fragmented});
    time.give(Cause::others_first, {scarce, exhausted, too_little, fragmented},
              std::max(contested - other_time, Millis{0}));
  }
  time.give(Cause::cluster_full, {exhausted, too_little, draining});
  time.give(Cause::fragmentation, {fragmented});
  if (habits.passes_up_offers) {
    time.give(Cause::locality_delay, {ample, scarce});
  }
  const Millis for_heartbeats = time.give(Cause::heartbeat_rate, {ample}, turns.offers_taken);
  time.give(Cause::others_first, {scarce}, turns.offers_taken - for_heartbeats);
  // Room that every heartbeat passes by, and gives to nobody, is being held back.
  time.give(Cause::reserved_for_others, {reserved, withheld, scarce, ample});
  return time.causes();
}

}  // namespace yarnsim
