// One job's waiting, as a short list of spells.
#pragma once

#include <cstddef>
#include <vector>

#include "scheduler/causes/cause.hpp"

namespace yarnsim {

/// A cause that soon comes back prolongs its last spell. So does any cause, once the list is long.
class Timeline {
 public:
  /// Returns the spell that `part` went into, if the caller should now give it the part's figures and setting:
  /// a spell has those of a part that was longer than all before it together.
  Spell* add(const Spell& part);
  /// What follows starts new spells, because the settings may differ.
  void seal() { sealed_ = spells_.size(); }
  /// In order of their start.
  std::vector<Spell> take();

 private:
  Spell* spell_to_prolong(const Spell& part);

  std::vector<Spell> spells_;
  std::size_t sealed_ = 0;
};

}  // namespace yarnsim
