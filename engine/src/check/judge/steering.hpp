// Finds searches and games that meet passes or transpositions. On a torus those are rare, and that is where solutions
// go wrong.
#pragma once

#include <array>

#include "base/core/random.hpp"
#include "check/questions/question.hpp"

namespace othorro::verify {

/// The evaluation's values stay within ±499, so that a solution may take 1000 for infinity. With `ties` there are only
/// three.
MadeUp draw_evaluation(Random& random, bool ties = false);

/// A board of the same shape as `like`, with a few empty squares, on which a side must pass after one or two plies and
/// the other side then has a choice. If a few hundred tries find none, the board has no such pass.
Position draw_board_with_a_pass(Random& random, const Position& like);

/// A board of the same shape as `like`, with a few empty squares, on which many lines of three plies meet again.
Position draw_board_with_transpositions(Random& random, const Position& like);

/// Check::combat_with from a start, with any two evaluations.
Question draw_combat(Random& random, const Position& start);

/// On a torus, one game in a hundred or a thousand goes on after a pass, and far fewer after two. These were found by
/// trying seeds in turn. White's evaluation has the next seed, and no move ties.
struct GameWithPasses {
  int size;
  int seed;
  int passes;

  [[nodiscard]] Question combat() const;
};

inline constexpr std::array<GameWithPasses, 12> games_with_passes{{{4, 39, 1},
                                                                   {4, 432, 1},
                                                                   {5, 356, 1},
                                                                   {5, 1233, 1},
                                                                   {6, 48, 1},
                                                                   {6, 1024, 1},
                                                                   {6, 81037, 2},
                                                                   {7, 130, 1},
                                                                   {7, 3361, 1},
                                                                   {7, 20379, 2},
                                                                   {8, 2, 1},
                                                                   {8, 49, 1}}};

}  // namespace othorro::verify
