// The program's help, made from the table of commands.
#pragma once

#include <span>
#include <string>

#include "cli/command.hpp"

namespace yarnsim {

std::string program_help(std::span<const Command> commands);
std::string command_help(const Command& command);

}  // namespace yarnsim
