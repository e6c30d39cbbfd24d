// Players: whatever chooses moves.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "othorro/engine.hpp"
#include "othorro/game.hpp"
#include "othorro/stop.hpp"

namespace othorro {

struct ChooseOptions {
  StopCheck stop{};
  /// What a clock allows for this move. It shortens the time of `best`; the other players ignore it.
  std::optional<std::chrono::duration<double>> time{};
};

/// Only one thread may use a player at a time. It may be asked about any game, in any order.
class Player {
 public:
  virtual ~Player() = default;

  /// The player's name in error messages.
  [[nodiscard]] virtual std::string name() const = 0;
  /// Throws an Error if the player can tell before a game that it does not play on such a board.
  virtual void check_board(const Position& /*position*/) const {}
  /// Returns a legal move. The side to move must have one.
  virtual Square choose(const Game& game, const ChooseOptions& options) = 0;
};

struct PlayerOptions {
  EngineOptions engine{};
  /// How long a `gtp` or `nboard` player may take over one reply.
  std::chrono::duration<double> gtp_timeout{20};
};

/// The player that `name` describes. Anything else is an Error.
///
///   greedy                               the move with the best evaluation
///   minmax:P, alpha-beta:P, ordered:P    the same after P more plies; all three play the same moves
///   ordered:P:mobility=2,material=1      any of those three, with a weighted sum as its evaluation
///   ordered:P:learned                    or with the learned evaluation, where has_learned_evaluation
///   random:SEED                          a move that depends on the seed and the position alone
///   best:SECONDS                         the strongest play in that time a move
///   best:SECONDS:mobility=1,material=1   the same with another evaluation
///   gtp:COMMAND                          another engine, which the shell starts when its first move is needed
///   nboard:DEPTH:COMMAND                 the same over the NBoard protocol, on a board that is_classic
std::unique_ptr<Player> make_player(std::string_view name, const PlayerOptions& options = {});
/// Like make_player, but only for the built-in players, so it never starts a process. Any other name gives null.
std::unique_ptr<Player> make_own_player(std::string_view name, const PlayerOptions& options = {});
/// Plays as `ordered:P` does, with any evaluation.
std::unique_ptr<Player> make_searcher(std::string_view name, int plies_after_move, const AnyEvaluation& evaluation,
                                      const PlayerOptions& options = {});

}  // namespace othorro
