// The strongest player: a timed search, and the solver once the end is in reach.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "play/engine_player.hpp"

namespace othorro {

class BestPlayer : public EnginePlayer {
 public:
  BestPlayer(std::string_view name, const EngineOptions& engine, Seconds time)
      : EnginePlayer(name, engine), time_(time) {}

 private:
  /// That `move` wins `game`, or on a flat board holds the draw.
  struct Proof {
    Game game;
    Square move;
    /// The depth of the search that found it; none if the solver did.
    std::optional<int> depth;

    [[nodiscard]] bool covers(const Game& later) const;
  };

  Square pick(const Game& game, const std::vector<Square>& moves, const ChooseOptions& options) override;
  std::optional<Proof> renew(const Proof& proof, const Game& game, const StopCheck& stop);
  std::optional<Proof> prove(const Game& game, const StopCheck& stop);
  void improve(std::optional<Proof>& proof, Square& guess, const Game& game, const StopCheck& stop);

  Seconds time_;
  std::array<std::optional<Proof>, 2> proofs_;  // By side: a GTP server may be asked to play both.
};

}  // namespace othorro
