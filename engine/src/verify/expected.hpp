// What another program should answer, and what it would answer with some known mistakes.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "verify/question.hpp"
#include "verify/variant.hpp"

namespace othorro::verify {

/// The moves of a position as the program lists them, repeats included; none if it does not say.
using MoveLister = std::function<std::optional<std::vector<Square>>(const Position&)>;

/// By the reference. Greedy play breaks a tie by `listing`; where that has no list, no one answer is right.
std::optional<Answer> right_answer(const Question& question, const MoveLister& listing, const StopCheck& stop);
std::optional<Answer> variant_answer(const Variant& variant, const Question& question, const MoveLister& listing);

/// The positions of the right greedy game on a board of that size, the last included. Empty if a tie has no list.
std::vector<Position> greedy_game(int size, const MoveLister& listing);

}  // namespace othorro::verify
