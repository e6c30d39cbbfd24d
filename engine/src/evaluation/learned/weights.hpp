// The bytes of weights.bin, which the build defines by embed.cmake.
#pragma once

#include "evaluation/learned/learned_evaluation.hpp"

namespace othorro {

/// They are a string literal, so a 0 follows them.
extern const std::int8_t built_in_weights[LearnedEvaluation::weight_count + 1];

}  // namespace othorro
