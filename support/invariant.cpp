#include "support/invariant.hpp"

#include <string>

namespace yarnsim {

void throw_bug(const char* expectation) { throw Bug(std::string("expected that ") + expectation); }

}  // namespace yarnsim
