// The rules with known mistakes switched on, to see which of them account for another program's answers.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <functional>
#include <vector>

#include "othorro/position.hpp"

namespace othorro::verify {

enum Mistake : std::uint8_t {
  no_wrapping,
  no_rings,
  no_diagonal_rings,
  live_flips,
  free_pass,
  repeated_moves,
  pass_is_leaf,
  rings_need_a_disc,
  flips_cancel,
  no_diagonals,
  shared_rows,
  last_of_equals,
  tie_to_white,
  starts_from_player,
  ignores_player,
  ignores_evaluation,
  evaluates_for_wrong_turn,
  swaps_evaluations,
  one_pass_ends_combat,
  // These have no one way to go wrong, so they are only named, and no Variant makes them.
  wrong_start,
  never_prunes,
  prunes_one_kind,
  mistake_count
};

using Mistakes = std::bitset<mistake_count>;

/// By default, the true rules.
struct Variant {
  Mistakes mistakes{};
  /// With live_flips the result depends on the order of the diagonals, the only lines that can meet twice.
  std::array<Square, 4> diagonals{{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}};
  /// With repeated_moves, the length of the mover's list of moves. By default it has a move once for each direction.
  std::function<int(const Position&)> list_length{};

  /// In how many directions a disc on the empty square `move` would flip.
  [[nodiscard]] int captures(const Position& position, Square move) const;
  [[nodiscard]] std::vector<Square> legal_moves(const Position& position) const;
  [[nodiscard]] Position play(const Position& position, Square move) const;
  [[nodiscard]] int mobility(const Position& position) const;
  [[nodiscard]] std::uint64_t perft(const Position& position, int depth) const;
};

/// The same board with the other side to move.
Position passed(Position position);

}  // namespace othorro::verify
