#include "commands/commands.hpp"

namespace othorro::cli {

std::vector<std::unique_ptr<Command>> all_commands() {
  std::vector<std::unique_ptr<Command>> commands;
  // Analysis
  commands.push_back(make_show());
  commands.push_back(make_perft());
  commands.push_back(make_search());
  commands.push_back(make_compare());
  commands.push_back(make_tree());
  commands.push_back(make_solve());
  commands.push_back(make_annotate());
  commands.push_back(make_bench());

  // Checking
  commands.push_back(make_verify());
  commands.push_back(make_grade());
  commands.push_back(make_check());

  // Playing
  commands.push_back(make_combat());
  commands.push_back(make_match());
  commands.push_back(make_play());
  commands.push_back(make_gtp());
  commands.push_back(make_nboard());

  // Many machines
  commands.push_back(make_split());
  commands.push_back(make_work());
  commands.push_back(make_merge());
  return commands;
}

}  // namespace othorro::cli
