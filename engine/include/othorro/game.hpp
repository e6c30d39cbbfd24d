// A game: where it started and what was played.
#pragma once

#include <cstddef>
#include <vector>

#include "othorro/engine.hpp"
#include "othorro/position.hpp"

namespace othorro {

class Game {
 public:
  explicit Game(const Position& start) : start_(start), position_(start) {}

  [[nodiscard]] const Position& start() const { return start_; }
  /// The moves played, including forced passes.
  [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }
  /// The position after moves().
  [[nodiscard]] const Position& position() const { return position_; }

  /// An illegal move is an Error, and changes nothing.
  void play(const Engine& engine, Move move);
  /// Takes back all but the first `plies` moves.
  void rewind(const Engine& engine, std::size_t plies);

  /// Whether this game is `earlier`, or goes on from it.
  [[nodiscard]] bool continues(const Game& earlier) const;

 private:
  Position start_;
  Position position_;
  std::vector<Move> moves_;
};

/// Whether this is what Position::start gives for its size and topology.
bool is_usual_start(const Position& position);

/// Who wins a game that ends in `position`.
inline Winner winner(const Position& position) { return winner(position, material(position)); }

}  // namespace othorro
