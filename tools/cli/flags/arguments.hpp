// Turns the command line into a command that is ready to run.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "flags/command.hpp"

namespace othorro::cli {

/// Sets the command's flags, or prints its help and returns false. `invocation` is what the user types to run it.
bool parse_flags(Command& command, std::vector<std::string> arguments, const std::string& invocation);

/// The command that `arguments` name, with its flags set; null once the help or `version` has been printed. Bad usage
/// is an Error.
Command* parse_arguments(std::vector<std::string> arguments, const std::vector<std::unique_ptr<Command>>& commands,
                         const std::string& version);

}  // namespace othorro::cli
