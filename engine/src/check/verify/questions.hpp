// What the bitboards are asked about a position.
#pragma once

#include <vector>

#include "check/questions/question.hpp"
#include "check/questions/samples.hpp"

namespace othorro::verify {

/// The cheapest of each kind first.
std::vector<Question> bitboard_questions(const Sample& sample);

}  // namespace othorro::verify
