// How deep to ask. The reference is slow, so depths follow an estimate of its work: never a clock, so that runs repeat.
#pragma once

#include <vector>

#include "verify/question.hpp"
#include "verify/samples.hpp"

namespace othorro::verify {

/// Roughly how many microseconds the reference takes to answer. Past `limit`, the figure is only a lower bound.
double cost(const Question& question, double limit);

/// The questions for the bitboards, the cheapest of each kind first.
std::vector<Question> bitboard_questions(const Sample& sample);
/// The questions for another program, which may be a hundred times slower than the reference. The first is
/// Check::moves, and the program may not answer all the other kinds.
std::vector<Question> program_questions(const Sample& sample);

}  // namespace othorro::verify
