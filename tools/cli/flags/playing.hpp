// What the commands that play games share.
#pragma once

#include <string>
#include <string_view>

#include "flags/command.hpp"
#include "othorro/game.hpp"
#include "othorro/player.hpp"

namespace othorro::cli {

inline constexpr std::string_view player_names =
    "greedy, minmax:P, alpha-beta:P, ordered:P, ordered:P:WEIGHTS, ordered:P:learned, random:SEED, "
    "best:SECONDS[:EVAL], gtp:COMMAND or nboard:DEPTH:COMMAND";

/// The flags that say how the players run.
class PlayerFlags {
 public:
  /// --backend, --isa, --hash and --gtp-timeout.
  void declare(Flags& flags);
  /// Those, and --threads for the solver.
  void declare_with_threads(Flags& flags);

  [[nodiscard]] const EngineOptions& engine() const { return options_.engine; }
  /// The options for one player, when that many exist at once and share --hash equally.
  [[nodiscard]] PlayerOptions for_one_of(int players) const;

 private:
  PlayerOptions options_;
};

/// "Black plays c1" or "White must pass", for the last move of a game that has one.
std::string describe_last_move(const Game& game);

}  // namespace othorro::cli
