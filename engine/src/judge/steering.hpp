// Finds searches and games that meet passes. On a torus those are rare, and that is where solutions go wrong.
#pragma once

#include "core/random.hpp"
#include "quiz/question.hpp"

namespace othorro::verify {

/// Its values stay within ±499, so that a solution may take 1000 for infinity. With `ties` there are only three.
MadeUp draw_evaluation(Random& random, bool ties = false);

/// A board of the same shape with a few empty squares. Unless none is found soon, a side must pass one or two plies on,
/// and the other then has a choice.
Position draw_board_with_a_pass(Random& random, const Position& like);

/// Check::combat_with, from a start. Unless none is found soon, its game goes on after that many `passes`.
Question draw_combat(Random& random, const Position& start, int passes);

}  // namespace othorro::verify
