#include "scheduler/causes/timeline.hpp"

#include <utility>

namespace yarnsim {
namespace {

constexpr Millis longest_gap_in_a_spell{60'000};
constexpr std::size_t spells_of_a_long_timeline = 24;

}  // namespace

Spell* Timeline::add(const Spell& part) {
  Spell* spell = spell_to_prolong(part);
  if (spell == nullptr) {
    return &spells_.emplace_back(part);
  }
  const bool outweighs = part.wait > spell->wait;
  spell->to = part.to;
  spell->wait += part.wait;
  if (!outweighs) {
    return nullptr;
  }
  spell->partition = part.partition;
  return spell;
}

Spell* Timeline::spell_to_prolong(const Spell& part) {
  for (std::size_t position = spells_.size(); position-- > 0;) {
    Spell& spell = spells_[position];
    if (spell.cause == part.cause && spell.for_master == part.for_master) {
      const bool is_recent = position >= sealed_ && part.from - spell.to <= longest_gap_in_a_spell;
      return is_recent || spells_.size() >= spells_of_a_long_timeline ? &spell : nullptr;
    }
  }
  return nullptr;
}

std::vector<Spell> Timeline::take() {
  sealed_ = 0;
  return std::exchange(spells_, {});
}

}  // namespace yarnsim
