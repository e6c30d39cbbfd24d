// The rules as functions of a position. They need no Engine, and may be called from several threads at once.
#pragma once

#include <vector>

#include "othorro/engine.hpp"
#include "othorro/position.hpp"

// A namespace of their own keeps argument-dependent lookup from finding them beside a caller's `play` or `status`.
namespace othorro::rules {

/// In list order: row by row, left to right.
std::vector<Square> legal_moves(const Position& position);
Status status(const Position& position);
/// The legal moves, or the forced pass; nothing if the game is over.
std::vector<Move> turns(const Position& position);

/// The position after `move`. Here and below, an illegal move or a pass that is not forced is an Error that says why.
Position play(const Position& position, Move move);
/// The discs that `move` flips, in list order.
std::vector<Square> flips(const Position& position, Move move);

/// The step from one square of a line to the next: {0, 1} along a row.
struct Direction {
  int rows = 0;
  int columns = 0;

  friend bool operator==(const Direction&, const Direction&) = default;
};

/// The lines that `move` captures whole, as rings: some of {0, 1}, {1, 0}, {1, 1} and {1, -1}, in that order.
std::vector<Direction> rings(const Position& position, Move move);

}  // namespace othorro::rules
