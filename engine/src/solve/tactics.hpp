// How the solver goes about each kind of question.
#pragma once

#include "bitboard/endgame.hpp"
#include "solve/fitted_weights.hpp"

namespace othorro {

/// For a target next to the score, where most moves can fail.
inline constexpr Tactics close_tactics{fitted_weights, 64, true};

/// For the winner on a torus. The last mover is so far ahead that nearly any move will do, so the best is the one that
/// leaves the fewest replies to refute; with few squares left it is not worth finding.
inline constexpr Tactics wide_tactics = [] {
  Tactics tactics{{}, 256, false};
  for (std::size_t empties = 6; empties < tactics.weights.size(); ++empties) tactics.weights[empties].replies = 1;
  return tactics;
}();

/// A torus has no safe corner, so whoever moves last usually ends a dozen discs ahead, and a little more on a larger
/// board.
template <int Stride>
int likely_score(const Shape<Stride>& shape, int empties) {
  if (shape.topology == Topology::flat) return 0;
  int lead = std::max(12, shape.size + 6);
  lead += (lead + shape.open_count) % 2;  // The parity of a full board.
  return empties % 2 == 1 ? lead : -lead;
}

}  // namespace othorro
