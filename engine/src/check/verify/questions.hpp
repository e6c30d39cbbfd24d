// What the bitboards are asked about a position.
#pragma once

#include <vector>

#include "check/questions/question.hpp"
#include "check/questions/samples.hpp"

namespace othorro::verify {

/// Within each kind, the cheapest question comes first.
std::vector<Question> bitboard_questions(const Sample& sample);

}  // namespace othorro::verify
