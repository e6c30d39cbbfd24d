// The commands, each defined in the file of its name.
#pragma once

#include <memory>

#include "command.hpp"

namespace othorro::cli {

// Analysis
std::unique_ptr<Command> make_show();

// Checking

// Playing

// Many machines

}  // namespace othorro::cli
