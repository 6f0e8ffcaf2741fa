// Checks on our own logic. They stay on in release builds; a user's mistake is a Problem instead.
#pragma once

#include <stdexcept>

namespace yarnsim {

/// A broken invariant. The program exits with 70.
class Bug : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

[[noreturn]] void throw_bug(const char* expectation);

inline void ensure(bool holds, const char* expectation) {
  if (!holds) [[unlikely]] {
    throw_bug(expectation);
  }
}

}  // namespace yarnsim
