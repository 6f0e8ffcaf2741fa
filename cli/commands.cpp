#include "cli/commands.hpp"

namespace yarnsim {

std::vector<Command> all_commands() {
  // clang-format off
  return {
      // First steps.
      run_command(),
      check_command(),

      // Inputs.

      // One run's results.

      // What-ifs.

      // In place of Hadoop's simulator.
  };
  // clang-format on
}

}  // namespace yarnsim
