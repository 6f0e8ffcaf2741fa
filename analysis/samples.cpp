#include "analysis/samples.hpp"

#include <algorithm>
#include <utility>

namespace yarnsim {
namespace {

/// Left to itself, a vector takes up to twice what it needs.
void make_room_for_samples(auto& values, std::size_t more) {
  if (const std::size_t needed = values.size() + more; needed > values.capacity()) {
    values.reserve(needed + needed / 8 + 16);
  }
}

template <class Value>
void take_samples(std::vector<Value>& values, std::vector<Value>& other) {
  const std::vector<Value> taken = std::exchange(other, {});
  make_room_for_samples(values, taken.size());
  values.insert(values.end(), taken.begin(), taken.end());
}

}  // namespace

void Samples::add(double value) {
  if (const auto narrow = static_cast<float>(value); narrow == value) {
    make_room_for_samples(narrow_, 1);
    narrow_.push_back(narrow);
  } else {
    make_room_for_samples(wide_, 1);
    wide_.push_back(value);
  }
}

void Samples::take(Samples& other) {
  take_samples(narrow_, other.narrow_);
  take_samples(wide_, other.wide_);
}

void Samples::for_each_rising(const std::function<void(double)>& visit) {
  std::sort(narrow_.begin(), narrow_.end());
  std::sort(wide_.begin(), wide_.end());
  auto narrow = narrow_.begin();
  auto wide = wide_.begin();
  while (narrow != narrow_.end() || wide != wide_.end()) {
    const bool is_narrow_next = wide == wide_.end() || (narrow != narrow_.end() && *narrow < *wide);
    visit(is_narrow_next ? *narrow++ : *wide++);
  }
}

}  // namespace yarnsim
