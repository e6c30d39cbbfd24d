// The strongest player: a timed search with the learned evaluation, and the solver once the end is in reach.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "othorro/advice.hpp"
#include "play/players/engine_player.hpp"

namespace othorro {

class BestPlayer : public EnginePlayer {
 public:
  /// By default it uses the learned evaluation where there is one, and otherwise mobility plus material.
  BestPlayer(std::string_view name, const EngineOptions& engine, Seconds time,
             const std::optional<AnyEvaluation>& evaluation = {})
      : EnginePlayer(name, engine), time_(time), evaluation_(evaluation) {}

  void check_board(const Position& position) const override;
  /// The side to move must have a move.
  Advice advise(const Game& game, const ChooseOptions& options);

 private:
  /// Says that `move` wins `game`, or on a flat board holds the draw.
  struct Proof {
    Game game;
    Square move;
    Winner winner;
    /// The depth of the search that found it; none if the solver did.
    std::optional<int> depth{};
  };

  Square pick(const Game& game, const std::vector<Square>& moves, const ChooseOptions& options) override;
  [[nodiscard]] SearchOptions search_options(const Position& position, const StopCheck& stop) const;
  Advice look_ahead(const Position& position, Seconds time, const SearchOptions& search);
  [[nodiscard]] bool covers(const Proof& proof, const Game& later) const;
  std::optional<Proof> renew(const Game& game, const StopCheck& stop);
  std::optional<Proof> prove(const Game& game, const StopCheck& stop);
  void improve(std::optional<Proof>& proof, Advice& guess, const Game& game, const StopCheck& stop);
  std::vector<MoveValue> moves_by_promise(const Position& position, const StopCheck& stop);
  void keep(const Proof& proof);

  Seconds time_;
  std::optional<AnyEvaluation> evaluation_;
  /// Oldest first. Keeping only the latest would not do: a GTP controller may take moves back, or ask for both sides.
  std::vector<Proof> proofs_;
};

}  // namespace othorro
