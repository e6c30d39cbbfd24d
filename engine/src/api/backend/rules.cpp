#include "othorro/rules.hpp"

namespace othorro::rules {
namespace {

/// It is never destroyed, so that the destructor of a caller's static object may still play a move.
const Engine& referee() {
  static const Engine& engine = *new Engine;
  return engine;
}

}  // namespace

std::vector<Square> legal_moves(const Position& position) { return referee().legal_moves(position); }

Status status(const Position& position) { return referee().status(position); }

std::vector<Move> turns(const Position& position) { return referee().turns(position); }

Position play(const Position& position, Move move) { return referee().play(position, move); }

std::vector<Square> flips(const Position& position, Move move) {
  const Position after = play(position, move);
  std::vector<Square> flipped;
  for (int row = 0; row < position.size(); ++row) {
    for (int column = 0; column < position.size(); ++column) {
      const Cell before = position.at({row, column});
      if (before != Cell::empty && before != after.at({row, column})) flipped.push_back({row, column});
    }
  }
  return flipped;
}

std::vector<Direction> rings(const Position& position, Move move) {
  const bool flips_some = !flips(position, move).empty();  // Also refuses an illegal move.
  if (!flips_some || position.topology() == Topology::flat) return {};

  const auto [row, column] = position.wrap(move.square());
  const Cell theirs = disc(opponent(position.side()));
  std::vector<Direction> found;
  for (const Direction line : {Direction{0, 1}, {1, 0}, {1, 1}, {1, -1}}) {
    int step = 1;  // The move's own square is empty, which ends the walk after one lap at most.
    while (position.at({row + step * line.rows, column + step * line.columns}) == theirs) ++step;
    if (step == position.size()) found.push_back(line);
  }
  return found;
}

}  // namespace othorro::rules
