// What another program should answer, and what it would answer with some known mistakes.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "check/questions/question.hpp"
#include "check/questions/variant.hpp"

namespace othorro::verify {

/// The moves of a position as the program lists them, repeats included; none if it does not say.
using MoveLister = std::function<std::optional<std::vector<Square>>(const Position&)>;

/// The reference's answer. `listing` breaks ties in greedy play. There is no right answer for a tie that it cannot
/// break, for the winner of a draw, or for the board after an illegal move.
std::optional<Answer> right_answer(const Question& question, const MoveLister& listing, const StopCheck& stop);
/// The same, but if several answers are right and `given` is one of them, it returns `given`.
std::optional<Answer> right_answer_beside(const Answer& given, const Question& question, const MoveLister& listing,
                                          const StopCheck& stop);
std::optional<Answer> variant_answer(const Variant& variant, const Question& question, const MoveLister& listing);

/// The positions of the right game for either kind of combat, the two last passes included. Empty if a tie has no list.
std::vector<Position> greedy_game(const Question& combat, const MoveLister& listing);
/// The question that asks for one move of that game.
Question turn_of(const Question& combat, const Position& position);

}  // namespace othorro::verify
