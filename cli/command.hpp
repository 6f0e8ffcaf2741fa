// What a command is made of: its options, and a function from arguments to an exit code.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/console.hpp"

namespace yarnsim {

enum class ExitCode : std::uint8_t {
  done = 0,
  failed = 1,  // A rule failed, or a target cannot be met.
  bad_input = 2,
  stalled = 3,  // The cluster stalled with work left, and results are written.
  bug = 70,
};

struct Command {
  std::string_view name;
  std::string_view usage;    // What follows the name, such as "TRACE... --out DIR".
  std::string_view summary;  // One line, in the list of commands and atop its own help.
  std::vector<Option> options;
  std::string_view epilogue;  // Lines that end its help, such as an example.
  /// Throws InputError for bad input or usage.
  ExitCode (*run)(const Arguments& arguments, Console& console) = nullptr;
  Dashes dashes = Dashes::two;
};

}  // namespace yarnsim
