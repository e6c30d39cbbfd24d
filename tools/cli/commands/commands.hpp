// The list of the commands, and what they share. For most of them it is the only header to include.
#pragma once

#include <fmt/format.h>

#include <array>
#include <memory>

#include "flags/playing.hpp"
#include "flags/position_flags.hpp"
#include "flags/shared_flags.hpp"
#include "othorro/othorro.hpp"
#include "render/analysis.hpp"
#include "render/drawing.hpp"
#include "render/json.hpp"
#include "terminal/files.hpp"
#include "terminal/output.hpp"
#include "terminal/progress.hpp"
#include "terminal/signals.hpp"

namespace othorro::cli {

/// Holds the values of the usual flags. A command declares those that mean something for it.
class CommandBase : public Command {
 protected:
  /// Prints a result as JSON, with the keys that say which position it is for.
  void print_about(const Position& position, Json result) const {
    print_json(result.merge(positions_.keys_of(position)));
  }

  PositionFlags positions_;
  EngineOptions engine_options_;
  bool json_ = false;
};

// Each command is defined in the file of its name.
std::unique_ptr<Command> make_annotate();
std::unique_ptr<Command> make_bench();
std::unique_ptr<Command> make_check();
std::unique_ptr<Command> make_combat();
std::unique_ptr<Command> make_compare();
std::unique_ptr<Command> make_grade();
std::unique_ptr<Command> make_gtp();
std::unique_ptr<Command> make_match();
std::unique_ptr<Command> make_merge();
std::unique_ptr<Command> make_nboard();
std::unique_ptr<Command> make_perft();
std::unique_ptr<Command> make_play();
std::unique_ptr<Command> make_positions();
std::unique_ptr<Command> make_search();
std::unique_ptr<Command> make_show();
std::unique_ptr<Command> make_solve();
std::unique_ptr<Command> make_split();
std::unique_ptr<Command> make_tree();
std::unique_ptr<Command> make_verify();
std::unique_ptr<Command> make_work();

/// In the order of the help.
inline constexpr std::array command_makers = {
    // Analysis
    make_show, make_perft, make_search, make_compare, make_positions, make_tree, make_solve, make_annotate, make_bench,
    // Checking
    make_verify, make_grade, make_check,
    // Playing
    make_combat, make_match, make_play, make_gtp, make_nboard,
    // Many machines
    make_split, make_work, make_merge};

}  // namespace othorro::cli
