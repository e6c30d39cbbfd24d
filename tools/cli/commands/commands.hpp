// The commands, each defined in the file of its name.
#pragma once

#include <memory>
#include <vector>

#include "flags/command.hpp"

namespace othorro::cli {

/// In the order of the help.
std::vector<std::unique_ptr<Command>> all_commands();

// Analysis
std::unique_ptr<Command> make_show();
std::unique_ptr<Command> make_perft();
std::unique_ptr<Command> make_search();
std::unique_ptr<Command> make_compare();
std::unique_ptr<Command> make_tree();
std::unique_ptr<Command> make_solve();
std::unique_ptr<Command> make_annotate();
std::unique_ptr<Command> make_bench();

// Checking
std::unique_ptr<Command> make_verify();
std::unique_ptr<Command> make_grade();
std::unique_ptr<Command> make_check();

// Playing
std::unique_ptr<Command> make_combat();
std::unique_ptr<Command> make_match();
std::unique_ptr<Command> make_play();
std::unique_ptr<Command> make_gtp();
std::unique_ptr<Command> make_nboard();

// Many machines
std::unique_ptr<Command> make_split();
std::unique_ptr<Command> make_work();
std::unique_ptr<Command> make_merge();

}  // namespace othorro::cli
