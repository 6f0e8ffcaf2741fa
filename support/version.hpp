// Which yarnsim this is, and which Hadoop it follows.
#pragma once

#include <string_view>

namespace yarnsim {

std::string_view program_version();

inline constexpr std::string_view hadoop_release = "3.4.2";

}  // namespace yarnsim
