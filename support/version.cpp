#include "support/version.hpp"

namespace yarnsim {

std::string_view program_version() { return YARNSIM_VERSION; }

}  // namespace yarnsim
