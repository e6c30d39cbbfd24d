// What the built-in players share: a name, an engine, and the check that there is a move to choose.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/core/deadline.hpp"
#include "othorro/player.hpp"

namespace othorro {

/// Throws the Error for a player that cannot be made, or cannot play on a board.
[[noreturn]] void refuse_player(std::string_view name, const std::string& why);

class EnginePlayer : public Player {
 public:
  EnginePlayer(std::string_view name, const EngineOptions& engine) : engine_(engine), name_(name) {}

  [[nodiscard]] std::string name() const final { return name_; }

  Square choose(const Game& game, const ChooseOptions& options) final {
    const std::vector<Square> moves = engine_.legal_moves(game.position());
    if (moves.empty()) throw Error("the side to move has no move to choose");
    return pick(game, moves, options);
  }

 protected:
  /// Returns one of `moves`, which are the legal moves.
  virtual Square pick(const Game& game, const std::vector<Square>& moves, const ChooseOptions& options) = 0;

  /// Refuses a board on which the search's evaluation does not work.
  void check_search(const Position& position, const SearchOptions& search) const try {
    if (search.learned) std::ignore = engine_.search(position, 0, search);
  } catch (const Error& error) {
    refuse_player(name_, error.what());
  }

  Engine engine_;

 private:
  std::string name_;
};

}  // namespace othorro
